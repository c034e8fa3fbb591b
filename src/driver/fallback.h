#pragma once

#include "repair/finding.h"
#include "util/scratch.h"

namespace cudacc {

// Keeps the output of a build that succeeded out of the way of a second one, which may fail and delete it.
class Fallback {
public:
    // The output was made with the first `repair_count` repairs. Throws Error if it cannot be moved.
    Fallback(const std::string& output, size_t repair_count);

    // Puts the output back, and removes the later repairs. Returns a warning that calls the output `name`.
    Finding restore(Findings& repairs, const std::string& name) const;

private:
    std::string m_output;
    size_t m_repair_count;
    Scratch m_folder;
};

} // namespace cudacc
