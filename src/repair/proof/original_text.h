// Most repairs change none of the project's text. So the repaired source is first compared with the source as
// the user's command has it. If the two are equal, that proves all repairs at once, and the comparisons for
// each kind of repair need not run.
#pragma once

#include "repair/proof/comparison.h"

namespace cudacc {

// The project's text without any repair: the host's, or that of each GPU that now gets the pass. Empty if one
// of them differs from the repaired text.
std::vector<const Preprocessed*> unchanged_originals(const Comparison& comparison,
                                                     const PreprocessorPass& pass);

inline bool keeps_original_text(const Comparison& comparison, const PreprocessorPass& pass) {
    return !unchanged_originals(comparison, pass).empty();
}

} // namespace cudacc
