// Compatibility headers and scripts that a patch copies into the project.
#pragma once

#include "source/source_file.h"
#include "wrap/patch/edits.h"
#include "wrap/patch/project.h"

namespace cudacc {

// These files of cudacc's, and those of its own that they include.
std::vector<SourceFile> with_included_files(const Strings& paths, System& system);

// Where one of cudacc's files or folders goes.
std::string path_of_copy(const Project& project, const std::string& path);

// Adds the edits that create a copy of one of cudacc's files or folders, with the headers that it includes.
// Returns the copy's path. Throws Unplaced if the project has another file of that name.
std::string copy_into_project(const Project& project, const std::string& path, Edits& edits);

} // namespace cudacc
