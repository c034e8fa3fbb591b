// make or CMake may stop for a file or a folder before any compiler runs. These name the cause where the
// project's files show it, and are silent otherwise.
#pragma once

#include "finding/finding.h"
#include "util/system.h"

namespace cudacc {

// For an absolute path that does not exist: an empty submodule, another case of letters, or another folder.
// Paths are shown from the project's folder.
std::optional<Finding> explain_missing_file(const std::string& path, const std::string& project,
                                            System& system);

// For a build folder that CMake has configured in another place.
Finding explain_foreign_folder(const std::string& folder, const std::string& made_in, System& system);

} // namespace cudacc
