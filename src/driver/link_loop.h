#pragma once

#include "util/process.h"

namespace cudacc {

// Stands in for the linker of that name: links, and while the result is not sound, plans a repair
// and links again. Only the last link's messages are passed on. Findings go to the call's record.
Status stand_in_for_linker(const std::string& name, const Words& arguments);

} // namespace cudacc
