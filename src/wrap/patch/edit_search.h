// Propose, then check. The best proposal for every wish is tried at once, and the build tool says what it
// would then run. A proposal is kept if it brings a wish closer and changes nothing else. Otherwise the batch
// is halved until the culprit is found, and its wishes go on to their next proposal.
#pragma once

#include "wrap/patch/check/inquiry.h"

namespace cudacc {

// The edits for one wish, or the reason why there are none.
struct Grant {
    Edits edits = {};
    std::string headline = {};
    // With one, the edits are only advice.
    std::optional<std::string> obstacle = {};
    Strings doubts = {};
    std::string checked_with = {};
    std::optional<std::string> why_unchecked = {};
};

using Grants = std::map<const Wish*, Grant>;
// The calls of which the patch must lack a repair, with the reason. No edit may let them compile.
using HeldCalls = std::map<const RecordedCall*, std::string>;

// For those of the wishes whose calls the tool shows. Throws Unanswered if it has no answer at all.
Grants search_edits(Inquiry& inquiry, const std::vector<const Wish*>& wishes, const HeldCalls& held);

// Obstacles.
constexpr const char* k_not_proven = "the edit is not proven; with CUDACC_MODE=repair the patch takes it";
constexpr const char* k_edits_collide = "another command needs another edit of the same text";
std::string nothing_found_for(const Wish& wish, const Build& build);

} // namespace cudacc
