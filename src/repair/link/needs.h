// Which unresolved names matter: those that fail the link, or else the loading of its output.
#pragma once

#include "repair/link/evidence.h"

namespace cudacc {

std::vector<Need> find_needs(LinkEvidence& evidence);

} // namespace cudacc
