// cudacc's commands for prebuilt files. Each returns the status that the process ends with.
#pragma once

#include "report/report.h"
#include "settings/settings.h"

namespace cudacc {

enum class Format { text, json };

// What doctor or run is asked about.
struct Targets {
    Strings files;
    Strings modules; // of the active Python environment

    bool empty() const { return files.empty() && modules.empty(); }
};

std::vector<Examination> examine_targets(const Targets& targets, const Settings& settings);
Examination examine_toolchain(const Settings& settings);
Health health_of(const Findings& findings);

// With no target, it examines the toolchain. The status is 1 if anything has a fault, else 2 if anything
// could not be examined.
Status doctor(const Targets& targets, Format format, const Settings& settings);

// With no output, in place.
Status fix(const std::string& path, const std::string& output, const Settings& settings);
Status run_preloaded(const Targets& targets, const Strings& command, const Settings& settings);

} // namespace cudacc
