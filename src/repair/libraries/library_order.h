// A name that both a library of the user's and an installed one define gives no error: the user's j0 is in
// the forgotten library, and -lm has supplied another. A repair that adds libraries must settle which one is
// meant.
#pragma once

#include "repair/link_evidence.h"

namespace cudacc {

// The repair that adds `libraries`, with the user's library first where that is proven to be meant, or else
// with an assumption; or a refusal.
Finding with_order_settled(const LinkEvidence& evidence, const std::vector<const Binary*>& libraries,
                           Finding repair);

} // namespace cudacc
