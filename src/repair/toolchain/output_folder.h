// What the pass that makes a missing output folder shares with wrap, which writes the mkdir into the patch.
#pragma once

#include "finding/finding.h"

namespace cudacc {

// As the command spells them.
Strings folders_written_by(const CommandLine& command);

Finding making_of_folder(const std::string& folder);

} // namespace cudacc
