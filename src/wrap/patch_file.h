// The file of `wrap --patch`: a preamble that `patch` and `git apply` skip, and the diff.
#pragma once

#include "wrap/wrapped_build.h"

namespace cudacc {

// Throws Error if the file cannot be written, or exists and is no patch.
void require_place_for_patch(const std::string& path);

// Whether the old patch changes something that the new one does not. This errs towards yes, as when the
// project's lines have moved in between.
bool has_other_changes(std::string_view old_patch, std::string_view new_patch);

// Writes it, and says what it holds. An earlier patch with edits that this one lacks stays, and this one
// gets a number after its name. Throws Error.
void write_patch(const std::string& wanted, const WrappedBuild& build);

} // namespace cudacc
