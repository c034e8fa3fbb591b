// make or a shell is to run a compiler that this machine lacks. The preloaded library sends that call to
// cudacc, which either lets the repair put the installed compiler in its place, or fails as the absent one
// would have.
//
// A shell searches PATH before it starts anything. So it gets a decoy there: a link to cudacc with the absent
// compiler's name.
#pragma once

#include "util/process.h"

namespace cudacc {

// Nothing if the call is part of the build proper, and an installed compiler may take it.
std::optional<Status> fail_as_absent_compiler(const std::string& named, const Strings& arguments);

// Whether that holds for the compiler behind ccache or sccache, in `ccache COMMAND`.
bool cache_needs_absent_compiler(const std::string& cache, const Strings& command);

// For the shell that is our parent, whose script names these absent compilers: fills the folder with a decoy
// for each that the build cannot do without. Fails if there is none.
Status place_decoys(const std::string& folder, const Strings& compilers);

} // namespace cudacc
