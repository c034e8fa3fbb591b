// The loader takes each name from the first library that has it. A library that is preloaded, or that
// patchelf adds, comes before all others, and would take over a function that one of those has too.
#pragma once

#include "doctor/diagnosis.h"

namespace cudacc {

// The libraries of the remedies, and those that must stay ahead of them, in the order of a file that was
// linked right. Empty if no two have a name in common.
std::vector<const Binary*> required_search_order(const Diagnosis& diagnosis, LoaderSettings settings,
                                                 Binaries& binaries);

} // namespace cudacc
