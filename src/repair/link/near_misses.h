// Why a name is unresolved although something very like it is defined.
#pragma once

#include "repair/link/bridge_rules.h"

namespace cudacc {

struct NearMiss {
    Mismatch mismatch;
    std::vector<Definition> definitions;
};

// The closest kind of likeness among the namesakes, if there is any.
std::optional<NearMiss> closest_namesakes(const Need& need, const std::vector<Definition>& namesakes);

// For each need that has one, a definition whose name is a slip of the finger away.
std::unordered_map<const Need*, Definition> find_misspellings(LinkEvidence& evidence,
                                                              const std::vector<const Need*>& needs);

} // namespace cudacc
