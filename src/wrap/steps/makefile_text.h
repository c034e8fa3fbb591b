// All that a running make has read. Most Makefiles write out the names of the files that they include. Where
// one computes a name, only make knows it, so a second make reads the files, confined, and builds nothing.
#pragma once

#include "wrap/record.h"

namespace cudacc {

// Nothing if a file that may hold recipes cannot be found.
std::optional<std::string> text_of_makefiles(const Caller& make);

} // namespace cudacc
