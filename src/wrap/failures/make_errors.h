// make may stop for a file or a program that is gone. No compiler has run then, so there is nothing to
// repair, but wrap can name the cause.
#pragma once

#include "finding/finding.h"
#include "settings/settings.h"

namespace cudacc {

// One record of k_make_errors_variable.
struct MakeFailure {
    std::string folder;
    std::string last_program;
    // All that make has started, as one line of a shell.
    std::string commands;
    // make reuses one buffer for its messages. So this is the last one, and then the end of any longer one
    // before it.
    Strings messages;
};

std::vector<MakeFailure> read_make_failures(const std::string& records);

// If the build succeeded, make ignored these errors, and they get warnings at most.
Findings explain_make_errors(const std::string& records, Result build, const Settings& settings);

} // namespace cudacc
