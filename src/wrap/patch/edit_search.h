// Propose, then check. The best proposal for every wish is tried at once, and the build tool says what it
// would then run. A proposal is kept if it brings a wish closer and changes nothing else. Otherwise the batch
// is halved until the culprit is found, and its wishes go on to their next proposal.
#pragma once

#include "wrap/patch/build.h"
#include "wrap/patch/check/graph_comparison.h"
#include "wrap/patch/check/unbuilt_sources.h"

namespace cudacc {

// What came of a wish.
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

// A build tool, with the answers that it has given.
class Inquiry {
public:
    Inquiry(Build& asked, UnbuiltSources& sources, Mode chosen)
        : build(asked), unbuilt(sources), mode(chosen) {}

    Build& build;
    UnbuiltSources& unbuilt;
    const Mode mode;

    // Throws Unanswered.
    const BuildGraph& answer_for(const Edits& edits);
    // Leaves out what differs with any edit of that file, as a date or `git describe --dirty` does.
    Effects effects_in(const BuildGraph& after, GraphComparison& comparison, const std::string& edited_file);
    // For those of the wishes whose calls the tool shows. Throws Unanswered if it has no answer at all.
    Grants search(const std::vector<const Wish*>& wishes, const HeldCalls& held);

private:
    std::map<FileTexts, BuildGraph> m_answers;
    std::map<FileTexts, std::string> m_failures;
    int64_t m_time_spent = 0;
};

// Obstacles.
constexpr const char* k_not_proven = "the edit is not proven; with CUDACC_MODE=repair the patch takes it";
constexpr const char* k_edits_collide = "another command needs another edit of the same text";
std::string nothing_found_for(const Wish& wish, const Build& build);

// The files that the edits change, as they then are.
FileTexts texts_after(const Edits& edits, const Project& project);

} // namespace cudacc
