#pragma once

#include "driver/call.h"
#include "repair/finding.h"

namespace cudacc {

struct Outcome {
    Status status;
    // The repairs stand in the order in which they were applied.
    Findings findings;
    // Where generated files were made.
    std::string scratch;
};

// Tells the user, prints a dry run's commands, and writes the report.
void announce(const Call& call, const Outcome& outcome);

} // namespace cudacc
