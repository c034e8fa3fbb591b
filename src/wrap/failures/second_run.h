// Some builds stop before any compiler runs, for a value that only their own command or environment can
// supply. wrap then runs the build a second time, if it is of a kind that continues where it stopped.
#pragma once

#include "finding/finding.h"
#include "settings/settings.h"
#include "util/process.h"

namespace cudacc {

struct SecondRun {
    // A refusal, if this command must not run twice.
    Finding finding;
    Process build;
    // Stands between the output of the two runs.
    std::string notice;
};

// Runs the build if the settings allow it, and records the finding in wrap's log. Returns the status of the
// last run.
Status run_again(const SecondRun& second, Status first, const std::string& log, const Settings& settings);

} // namespace cudacc
