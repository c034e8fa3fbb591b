// CMake says what it lacks, but seldom why, or what to do. wrap adds that where a file confirms it.
#pragma once

#include "buildfile/cmake_cache.h"
#include "finding/finding.h"
#include "settings/settings.h"

namespace cudacc {

// For the text of CMakeRun::flat_errors.
Findings explain_cmake_errors(const std::string& errors, const CMakeCache& cache, const Settings& settings);

} // namespace cudacc
