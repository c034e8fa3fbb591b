// nvcc keeps its temporary files until the link is over. Beside the object tmpxft_PID_N-11_a.o lie
// tmpxft_PID_N-5_a.cpp4.ii, the host's code after the preprocessor, and tmpxft_PID_N-6_a.cudafe1.cpp, which
// the host compiler has compiled. Reading them saves running those steps again. Their names are undocumented,
// so a caller must also do without.
#pragma once

#include "toolchain/compilation.h"
#include "util/system.h"

namespace cudacc {

// The file with that ending from which the running nvcc has made the object.
std::optional<std::string> temporary_beside(const std::string& object, std::string_view ending,
                                            System& system);

// Where a trial keeps its copy of such a file: host-6_a.cudafe1.cpp in scratch, for
// tmpxft_PID_N-6_a.cudafe1.cpp.
std::string copy_in_scratch(const std::string& temporary, const std::string& scratch);

// Compiles the copy of the .cudafe1.cpp from which the running nvcc has made the object of `whole`.
Compilation for_host_code(const Compilation& whole, const std::string& copy);

} // namespace cudacc
