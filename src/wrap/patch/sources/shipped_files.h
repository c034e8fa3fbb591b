// Compatibility headers and scripts that a patch copies into the project.
#pragma once

#include "source/source_file.h"
#include "wrap/patch/edits.h"
#include "wrap/patch/project.h"
#include "wrap/record.h"

namespace cudacc {

// These files of cudacc's, and those of its own that they include.
std::vector<SourceFile> with_included_files(const Strings& paths, System& system);

// Where one of cudacc's files or folders goes.
std::string path_of_copy(const Project& project, const std::string& path);

// Adds the edits that create a copy of one of cudacc's files or folders, with the headers that it includes.
// Returns the copy's path. Throws Unplaced if the project has another file of that name.
std::string copy_into_project(const Project& project, const std::string& path, Edits& edits);

// Likewise, but of a folder it copies only the headers that the call's sources read or name in an #include,
// also in a branch that was not taken. If it finds none, it copies all.
std::string copy_needed_headers(const Project& project, const std::string& path, const RecordedCall& call,
                                Edits& edits);

} // namespace cudacc
