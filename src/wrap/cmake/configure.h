// Under wrap, cudacc runs each configuration of a CMake project. The first run is the user's own command, and
// only one that fails is repaired or explained.
#pragma once

#include "util/process.h"

namespace cudacc {

// `argv` starts with the name that the program was to get.
Status run_wrapped_cmake(const std::string& program, const Strings& argv);

} // namespace cudacc
