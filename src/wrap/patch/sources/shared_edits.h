// A repair edits a copy of a header for one source. In the patch, the edit reaches every source that includes
// the header, and one that compiles without it may give the old text another meaning. So the compiler is
// shown each such source with the edits and without them.
//
// That goes for the sources of other targets too. Their commands are guessed. One that does not compile
// that way is taken to need the repair itself, unless it declares a name that an edit replaces.
#pragma once

#include "wrap/patch/placement.h"
#include "wrap/patch/sources/edit_trials.h"

namespace cudacc {

// A renaming or an added #include can be a flag of the one source instead. Where the edit would change
// another source, this makes the flag the lasting fix.
void prefer_flags_to_shared_edits(RecordedCalls& calls, const Project& project);

// Holds back any other edit that would change another source.
void hold_back_shared_edits(std::vector<Placement>& placements, const Project& project,
                            const RecordedCalls& calls);

} // namespace cudacc
