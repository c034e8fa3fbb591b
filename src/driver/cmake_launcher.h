// CMake never links through CUDACXX. It runs the first word of the link command that it reads from
// `nvcc -v` while identifying the compiler. We show it a script there, which holds the real host
// compiler and lives in the build folder, so that the folder keeps working in any shell.
#pragma once

#include "command/command_line.h"

namespace cudacc {

// Writes the script into `folder`, and returns nvcc's output with the script in the host compiler's place.
std::string with_link_launcher(const std::string& verbose_output, const std::string& nvcc,
                               const std::string& folder);

// Early versions of CMake also insist on finding the architectures that they asked for in that output.
std::string with_architectures_of(const CommandLine& command, const std::string& verbose_output);

} // namespace cudacc
