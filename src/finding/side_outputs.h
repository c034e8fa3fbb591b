// A compiler names its dependency, coverage and debug files after the command's output. A source that is
// compiled apart has an object of ours for an output, so its command must name them as the user's would.
#pragma once

#include "finding/jobs.h"
#include "util/system.h"

namespace cudacc {

// Whether a compile writes or reads such a file.
bool has_side_outputs(const CommandLine& command);

// The options with which a compile may write its object under another name than `object`, and yet all else
// stays the same. Nothing if more than a dependency file takes that name up.
std::optional<Strings> options_that_keep_names(const CommandLine& command, const std::string& object);

// Asks the compiler for the names, and only if the command has such files. Throws Error if the compiler has
// no way to keep them.
std::vector<Job> with_side_outputs(std::vector<Job> jobs, System& system);

} // namespace cudacc
