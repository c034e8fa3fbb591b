// Some repairs change no command. They give the build tool a variable, as CMAKE_POLICY_VERSION_MINIMUM, or
// make a folder for it, and they bring their own edit of a build file. With that edit and without the
// variable, the tool must give the same answer as in the repaired build.
#pragma once

#include "wrap/patch/check/inquiry.h"

namespace cudacc {

// Says in each such placement which tool has confirmed it, why none has, or what speaks against it.
void check_tool_settings(std::vector<Placement>& placements, std::list<Inquiry>& inquiries);

} // namespace cudacc
