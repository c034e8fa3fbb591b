// A build system asks "does this link?" by trying it. Repairing the trial would give the project
// a false answer, so probes pass through in silence.
#pragma once

#include "command/command_line.h"

namespace cudacc {

enum class Probe {
    none,
    query,                // --version and the like: it builds nothing
    by_hand,              // source on stdin, or output to /dev/null
    streaming,            // no probe, but it uses a pipe, which a second run would find empty
    check,                // a build system's
    compiler_test,        // its test of the compiler itself, which may need a retired architecture mended
    cmake_identification, // likewise, and CMake reads the link command from its output
};

Probe classify_probe(const CommandLine& command, const std::string& working_folder);

} // namespace cudacc
