// `cudacc wrap` runs a build with a preloaded library that sends each compiler to cudacc. Each call leaves a
// record in a scratch folder, and from those wrap makes its summary, its patch and the status of --check.
#pragma once

#include "settings/settings.h"
#include "util/process.h"
#include "wrap/summary.h"

namespace cudacc {

struct WrapOptions {
    Commands listed = Commands::few_and_short;
    std::optional<std::string> patch = {};
    bool check = false;
    bool replay = false;
};

// Runs a whole build with every compiler in it sent to cudacc, and sums up. Returns the build's status.
Status wrap(const Strings& command, const WrapOptions& options, const Overrides& overrides);

} // namespace cudacc
