// CMake's errors about CUDA name a variable, a target or a dialect. The cause is mostly that the toolkit is
// absent, incomplete or too old, or that CMake is, and the cache shows which.
#pragma once

#include "buildfile/cmake_cache.h"
#include "finding/finding.h"

namespace cudacc {

// For one error, on one line.
std::optional<Finding> explain_cuda_error(const std::string& error, const CMakeCache& cache);

} // namespace cudacc
