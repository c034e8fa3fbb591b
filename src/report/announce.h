// Reports the outcome of one call: on stderr, in the report, and for a dry run as commands on stdout.
#pragma once

#include "finding/finding.h"
#include "settings/settings.h"
#include "toolchain/invocation.h"

namespace cudacc {

struct Outcome {
    Status status;
    // The repairs stand in the order in which they were applied.
    Findings findings;
    // Where generated files were made.
    std::string scratch;
    bool compiler_exists = true;
};

// Lines for sh that make the same result with plain tools, once the sources have the repairs' edits.
Strings fixed_commands(const Outcome& outcome, const Invocation& typed);

// By the setting `quiet`.
bool is_silenced(const Finding& finding, const Settings& settings);

// Under wrap, a repair that worked is told once, in the summary.
enum class Summary { none, follows };

// Tells the user, prints a dry run's commands, and writes the report.
void announce(const Outcome& outcome, const Invocation& typed, const Settings& settings, Summary summary);

} // namespace cudacc
