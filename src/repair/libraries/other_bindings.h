// A library is added for some names, and the linker then binds others too, with no error that would show it:
//   - any other unresolved name that the library happens to define
//   - what the members that come in from an archive refer to
// Each of those needs the same evidence as the names that the library was chosen for.
#pragma once

#include "repair/link_evidence.h"

namespace cudacc {

// The repair that adds `libraries` for its symbols, perhaps with one more assumption; or a refusal.
Finding with_other_bindings_checked(const LinkEvidence& evidence, const std::vector<const Binary*>& libraries,
                                    Finding repair);

} // namespace cudacc
