// A program of the build, such as Cargo's build script, could not start nvcc, and failed with that.
#pragma once

#include "settings/settings.h"
#include "wrap/record.h"

namespace cudacc {

// For a build that has failed, from what the preloaded library left beside wrap's log.
Findings explain_missing_nvcc(const std::string& log, const RecordedCalls& calls, const Settings& settings);

} // namespace cudacc
