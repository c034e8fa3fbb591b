// Where no tool is asked, a wish gets the best proposal as it is. The calls of the build are then all that
// can speak against it.
#pragma once

#include "wrap/patch/edit_search.h"

namespace cudacc {

// Leaves out the wishes for which these files have no place. Without checks it only looks for a place.
Grants guess_edits(const Build& build, const std::vector<const Wish*>& wishes, Checks checks);

} // namespace cudacc
