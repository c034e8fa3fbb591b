// make keeps the blanks at the end of a variable's value, also those before a comment. $(FOLDER)/%.cu then is
// two words, and all that make says is that it has no rule for some target.
#pragma once

#include "finding/finding.h"
#include "util/system.h"

namespace cudacc {

// For a target that the make in that folder has no rule for. Nothing unless such a variable names a folder
// that has the target's source.
std::optional<Finding> explain_spaced_folder(const std::string& folder, const std::string& target,
                                             System& system);

} // namespace cudacc
