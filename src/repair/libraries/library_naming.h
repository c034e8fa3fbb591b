// How a command names a library, and whether it was the user or a repair that named it.
#pragma once

#include "repair/link_evidence.h"

namespace cudacc {

// How to name a library so that the linker takes this very file: -lname, -l:file or its path.
// If that needs a -L which neither the command nor an earlier repair has, it is added to the plan.
std::string name_for_linker(const LinkEvidence& evidence, const Binary& library, Plan& plan);

// The libraries of the link that only repairs have named. One that the user named and a repair repeats is not
// among them.
std::vector<const Binary*> libraries_added_earlier(const LinkEvidence& evidence);
// A repair has added the library, or the -L for its folder.
bool was_found_by_repair(const LinkEvidence& evidence, const Binary& library);

} // namespace cudacc
