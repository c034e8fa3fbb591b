#include "wrap/patch/guessing.h"

#include "wrap/patch/propose/replacing.h"

namespace cudacc {
namespace {

// A call that would get the same edit's effect, and has no such wish.
const RecordedCall* bystander_of(const Wish& wish, const Edits& edits, const Build& build,
                                 const std::set<const RecordedCall*>& wishing) {
    if (wish.is_harmless())
        return nullptr;
    const Terms old_terms = terms_of(wish.old_words(), BuildStep::of(*wish.call));
    const RecordedCall* const* found = find_first(build.calls, [&](const RecordedCall* other) {
        if (wishing.contains(other) || other->is_test || other->only_preprocesses())
            return false;
        const BuildStep step = BuildStep::of(*other);
        if (!wish.addition)
            return other->dialect == wish.call->dialect && without(old_terms, terms_of(step)).empty();
        if (wish.adds(Addition::link_input) || step.command.sources().empty())
            return false;
        try {
            const Proposals its = build.adding(*wish.addition, step);
            return !its.empty() && its[0].edits == edits;
        } catch (const Unplaced&) {
            return false;
        }
    });
    return found ? *found : nullptr;
}

// As in -arch=sm_$SM -DTILE=$SM.
bool feeds_macro(const Wish& wish, const Build& build) {
    return std::ranges::any_of(build.calls, [&](const RecordedCall* call) {
        return holds_old_value(join(call->command().values(Option::define)), wish);
    });
}

// Calls whose wishes have the same key want the same edit.
std::pair<Strings, Strings> key_of_wish(const Wish& wish) {
    if (wish.addition)
        return {{}, wish.new_words()};
    return {wish.old_words(), {}};
}

Grant best_of(const Proposals& proposals) {
    if (proposals.empty())
        return {};
    return {proposals[0].edits};
}

Grant guess_replacing(const Wish& wish, const Build& build) {
    const Replacing found = propose_replacing(wish, build);
    Grant grant;
    for (size_t i = 0; i < found.likely; i++) {
        append(grant.edits, found.in_place[i].edits);
        grant.headline = found.in_place[i].headline;
    }
    if (grant.edits.empty() && !found.last_resorts.empty() && moved_folder_of(wish))
        grant.edits = found.last_resorts[0].edits;
    if (is_given_from_outside(wish, build))
        return {.obstacle = nothing_found_for(wish, build)};
    if (grant.edits.empty())
        return best_of(build.overriding(wish, BuildStep::of(*wish.call)));
    if (!found.conditions.empty() || feeds_macro(wish, build))
        grant.obstacle =
            "a condition or a macro has the same value, and only a check can show what the edit does to it";
    return grant;
}

Grant guess_for(const Wish& wish, const Build& build) {
    try {
        if (!wish.addition)
            return guess_replacing(wish, build);
        return best_of(build.adding(*wish.addition, BuildStep::of(*wish.call)));
    } catch (const Unplaced& error) {
        return {.obstacle = error.what()};
    }
}

} // namespace

Grants guess_edits(const Build& build, const std::vector<const Wish*>& wishes, Checks checks) {
    std::map<std::pair<Strings, Strings>, std::set<const RecordedCall*>> wishing;
    for (const Wish* wish : wishes)
        wishing[key_of_wish(*wish)].insert(wish->call);
    Grants grants;
    std::map<std::vector<Replacement>, Grant> replacing;
    for (const Wish* wish : wishes) {
        if (replacing.contains(wish->replacements)) {
            grants[wish] = replacing.at(wish->replacements);
            continue;
        }
        Grant& grant = grants[wish];
        if (!wish->is_optional())
            grant = guess_for(*wish, build);

        if (checks != Checks::none && !grant.edits.empty() && !grant.obstacle) {
            const auto& others = wishing[key_of_wish(*wish)];
            if (const RecordedCall* other = bystander_of(*wish, grant.edits, build, others))
                grant.obstacle = would_also_reach(BuildStep::of(*other).subject());
        }
        if (!wish->addition)
            replacing[wish->replacements] = grant;
    }
    Edits all;
    for (const auto& [wish, grant] : grants)
        append(all, grant.edits);
    if (checks != Checks::none && !build.accepts_syntax(texts_after(all, build.project)))
        for (auto& [wish, grant] : grants)
            grant.obstacle = "the edit would break the syntax of the file";
    std::erase_if(grants, [](const auto& entry) {
        return entry.second.edits.empty() && !entry.second.obstacle && !entry.first->is_optional();
    });
    return grants;
}

} // namespace cudacc
