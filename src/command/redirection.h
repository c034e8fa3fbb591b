#pragma once

#include "command/command_line.h"

namespace cudacc {

// The same build, except that it writes only in `folder` and runs nothing. Options that merely ask
// for a side output, such as a dependency file or a link map, are left out.
CommandLine redirected_to(const std::string& folder, CommandLine command);

} // namespace cudacc
