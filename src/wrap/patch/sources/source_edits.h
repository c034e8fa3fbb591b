// Turns the edits of sources that repairs ask for into edits of the patch.
#pragma once

#include "finding/finding.h"
#include "wrap/patch/edits.h"
#include "wrap/patch/project.h"

namespace cudacc {

// The start of the line after the directive, past continued lines and a comment that begins on it.
size_t after_directive(const SourceFile& file, const Directive& directive);

// Checks that the file still has the old text, and moves an #include to where it belongs. Paths are
// relative to the folder. `source` is the file that was being compiled, if one is known. Throws Unplaced.
Edits place_source_edit(const Project& project, const SourceEdit& edit, const std::string& folder,
                        const std::optional<std::string>& source);

} // namespace cudacc
