#include "wrap/patch/edit_search.h"

#include "util/quoting.h"
#include "wrap/patch/propose/replacing.h"

#include <deque>
#include <utility>

namespace cudacc {
namespace {

// This and a number of five digits are appended to each candidate value. The commands in which they turn up
// are those that the value reaches.
constexpr std::string_view k_marker = "7357";

// A proposal, and what it is tried for.
struct Offer {
    Proposal proposal;
    // Indices into the goals.
    std::vector<size_t> goals;
};

using Offers = std::vector<Offer>;

// Batches of offers for some goals, the best first.
struct OfferQueue {
    std::vector<size_t> goals;
    std::deque<Offers> batches = {};
    // For a goal's own offers, which wait until those that it shares with others are used up.
    const OfferQueue* follows = nullptr;
    bool is_filled = true;
};

Edits edits_of(Offers offers) {
    std::ranges::stable_sort(offers, {}, [](const Offer& offer) { return offer.goals[0]; });
    Edits edits;
    for (const Offer& offer : offers)
        append(edits, offer.proposal.edits);
    return edits;
}

std::string key_of(const Edits& edits) {
    return join(mapped(edits,
                       [](const Edit& edit) {
                           return fmt::format("{} {} {}", edit.file, edit.span.offset, edit.whole_text());
                       }),
                "\n");
}

std::set<size_t> markers_in(const std::string& text) {
    std::set<size_t> indices;
    for (size_t at = text.find(k_marker); at != std::string::npos; at = text.find(k_marker, at)) {
        at += k_marker.size();
        indices.insert(static_cast<size_t>(leading_number(text.substr(at, 5))));
    }
    return indices;
}

class EditSearch {
public:
    EditSearch(Inquiry& inquiry, GraphComparison comparison)
        : m_inquiry(inquiry), m_build(inquiry.build), m_comparison(std::move(comparison)),
          m_grants(goals().size()) {
        for (const Goal& goal : goals())
            m_distances.push_back(distance_to(goal, *goal.step));
    }

    Grants run() && {
        make_queues();
        for (Offers batch = next_batch(); !batch.empty(); batch = next_batch())
            try_batch(batch);
        // Only where no edit is exact may one reach a little further.
        m_is_lenient = true;
        for (const Offer& offer : Offers(m_too_wide))
            try_batch({offer});
        tidy_up();
        Grants grants;
        for (size_t i = 0; i < goals().size(); i++)
            grants[goals()[i].wish] = grant_for(i);
        return grants;
    }

private:
    const std::vector<Goal>& goals() const { return m_comparison.goals; }
    bool is_open(size_t goal) const { return m_distances[goal] > 0; }
    bool gets_closer(size_t goal, const Effects& effects) const {
        return effects.distances[goal] < m_distances[goal];
    }
    Topic topic_of(size_t goal) const { return goals()[goal].wish->placement->repair->topic; }
    bool has_open(const std::vector<size_t>& some) const {
        return std::ranges::any_of(some, [&](size_t goal) { return is_open(goal); });
    }

    void make_queues() {
        std::map<std::vector<Replacement>, OfferQueue*> shared;
        for (size_t i = 0; i < goals().size(); i++) {
            const Wish& wish = *goals()[i].wish;
            OfferQueue*& queue = shared[wish.replacements];
            if (!queue && !wish.addition)
                queue = &m_queues.emplace_back();
            if (queue)
                queue->goals.push_back(i);
            m_queues.push_back({{i}, {}, queue, false});
        }
        for (const auto& [replacements, queue] : shared)
            if (queue)
                fill_shared(*queue);
    }

    void fill_shared(OfferQueue& queue) {
        const Replacing found = propose_replacing(*goals()[queue.goals[0]].wish, m_build);
        const Offers reaching = offers_that_reach(found, queue.goals);
        if (!reaching.empty())
            queue.batches.push_back(reaching);
        for (size_t i = 0; i < found.in_place.size(); i++)
            if (reaching.empty() || i < found.likely)
                queue.batches.push_back({{found.in_place[i], queue.goals}});
        for (const Edits& edits : values_with_conditions(found, reaching))
            queue.batches.push_back({{{edits}, queue.goals}});
        for (const Proposal& proposal : found.last_resorts)
            queue.batches.push_back({{proposal, queue.goals}});
    }

    // The fewest places come first, since the tool does not object to an edit of a branch that it skips.
    static std::vector<Edits> values_with_conditions(const Replacing& found, const Offers& reaching) {
        if (found.conditions.empty())
            return {};
        std::vector<Edits> choices{edits_of(reaching)};
        if (reaching.empty()) {
            choices = mapped(found.in_place, &Proposal::edits);
            Edits all_likely;
            for (size_t i = 0; i < found.likely; i++)
                append(all_likely, found.in_place[i].edits);
            if (found.likely > 1)
                choices.push_back(all_likely);
        }
        for (Edits& edits : choices)
            append(edits, found.conditions);
        return choices;
    }

    // One question shows which of many places reach the goals. The others, such as a branch for another
    // machine,
    // stay as they are.
    Offers offers_that_reach(const Replacing& found, const std::vector<size_t>& some) {
        if (found.marks.size() < 3)
            return {};
        Edits markers;
        for (size_t i = 0; i < found.marks.size(); i++)
            markers.push_back(
                {found.in_place[i].edits[0].file, {found.marks[i]}, fmt::format("{}{:05}", k_marker, i)});
        std::erase_if(markers, [&](const Edit& edit) { return !m_build.project.holds(edit.file); });
        std::map<size_t, std::vector<size_t>> reached;
        try {
            const BuildGraph& marked = m_inquiry.answer_for(markers);
            for (const size_t goal : some) {
                const auto same = marked.variants.find(goals()[goal].step->identity());
                if (same == marked.variants.end())
                    continue;
                const BuildStep& step = marked.steps[same->second[0]];
                const std::string text = step.program + " " + join(step.command.words());
                for (const size_t index : markers_in(text))
                    reached[index].push_back(goal);
            }
        } catch (const Unanswered&) {
            // The tool has rejected such a value.
        }
        Offers offers;
        for (const auto& [index, its_goals] : reached)
            if (index < found.in_place.size())
                offers.push_back({found.in_place[index], its_goals});
        return offers;
    }

    void fill_own(OfferQueue& queue) {
        queue.is_filled = true;
        const auto& [wish, step] = goals()[queue.goals[0]];
        Proposals proposals;
        try {
            if (wish->addition)
                proposals = m_build.adding(*wish->addition, *step);
            else if (!is_given_from_outside(*wish, m_build))
                proposals = m_build.overriding(*wish, *step);
            // A list of numbers cannot always say that PTX is wanted.
            for (const Replacement& replacement : wish->replacements)
                if (!replacement.more.empty() && !m_grants[queue.goals[0]].edits.empty())
                    append(proposals, m_build.adding({.words = replacement.more}, *step));
        } catch (const Unplaced& error) {
            object(queue.goals, error.what(), {});
        }
        for (const Proposal& proposal : proposals)
            queue.batches.push_back({{proposal, queue.goals}});
    }

    Offers next_batch() {
        Offers batch;
        std::map<std::string, size_t> places;
        std::set<const OfferQueue*> served;
        bool has_gpus = false;
        for (OfferQueue& queue : m_queues) {
            const bool waits =
                queue.follows && (!queue.follows->batches.empty() || served.contains(queue.follows));
            if (!has_open(queue.goals) || waits)
                continue;
            // Two such queues may name the same statement, and it would not show which of their edits worked.
            const bool is_for_gpus =
                queue.is_filled && !queue.follows && goals()[queue.goals[0]].wish->is_for_gpus();
            if (!queue.is_filled)
                fill_own(queue);
            if (queue.batches.empty() || (is_for_gpus && has_gpus))
                continue;
            has_gpus |= is_for_gpus;
            for (const Offer& offer : queue.batches.front()) {
                const auto [place, is_new] = places.try_emplace(key_of(offer.proposal.edits), batch.size());
                if (is_new)
                    batch.push_back(offer);
                else
                    append(batch[place->second].goals, offer.goals);
            }
            queue.batches.pop_front();
            served.insert(&queue);
        }
        return batch;
    }

    void try_batch(Offers batch) {
        std::erase_if(batch, [&](const Offer& offer) { return !has_open(offer.goals) || !is_usable(offer); });
        if (batch.empty())
            return;
        Offers all = m_kept;
        append(all, batch);
        const Effects effects = effects_of(edits_of(all));
        const bool is_too_wide = effects.spills || !effects.doubts.empty();
        const bool allows_width = m_is_lenient && (effects.doubts.empty() || m_inquiry.mode == Mode::repair);
        if (!effects.objection && (!is_too_wide || allows_width)) {
            const Offers useful = filtered(batch, [&](const Offer& offer) {
                return std::ranges::any_of(offer.goals,
                                           [&](size_t goal) { return gets_closer(goal, effects); });
            });
            if (useful.size() < batch.size())
                return try_batch(useful);
            return keep(batch, effects);
        }
        if (batch.size() > 1) {
            const auto middle = batch.begin() + static_cast<long>(batch.size() / 2);
            try_batch({batch.begin(), middle});
            return try_batch({middle, batch.end()});
        }
        if (effects.objection)
            return object(batch[0].goals, *effects.objection, batch[0].proposal.edits);
        m_too_wide.push_back(batch[0]);
        for (const size_t goal : batch[0].goals) {
            if (m_is_lenient && gets_closer(goal, effects)) {
                m_grants[goal].doubts = effects.doubts;
                m_refusals[goal] = {k_not_proven, batch[0].proposal.edits};
            }
        }
    }

    bool is_usable(const Offer& offer) {
        try {
            for (const Edit& edit : offer.proposal.edits)
                m_build.project.require_editable(edit.file);
        } catch (const Unplaced& error) {
            object(offer.goals, error.what(), offer.proposal.edits);
            return false;
        }
        return !offer.proposal.edits.empty();
    }

    Effects effects_of(const Edits& edits) {
        if (!colliding_edits(edits).empty())
            return {.objection = k_edits_collide};
        try {
            const BuildGraph& after = m_inquiry.answer_for(edits);
            Effects effects = m_inquiry.effects_in(after, m_comparison, edits[0].file);
            for (const auto& [before, now] : effects.retargeted)
                if (!effects.objection)
                    effects.objection = m_inquiry.unbuilt.objection_to_retargeting(*before, *now);
            if (const auto& example = effects.retargeted_example; example && !effects.objection)
                effects.objection = m_inquiry.unbuilt.objection_for_other_options(
                    m_build, after, *example->first, *example->second);
            return effects;
        } catch (const Unanswered& error) {
            return {.objection = fmt::format("with the edit, {}", error.what())};
        }
    }

    void keep(const Offers& batch, const Effects& effects) {
        std::vector<bool> has_own_offer(goals().size());
        const auto credit = [&](size_t goal, const Proposal& proposal) {
            append(m_grants[goal].edits, proposal.edits);
            m_grants[goal].doubts = effects.doubts;
            if (!proposal.headline.empty())
                m_grants[goal].headline = proposal.headline;
        };
        for (const Offer& offer : batch) {
            for (const size_t goal : offer.goals) {
                if (gets_closer(goal, effects)) {
                    credit(goal, offer.proposal);
                    has_own_offer[goal] = true;
                }
            }
        }
        // An edit may also serve a goal that it was not meant for.
        for (size_t goal = 0; goal < goals().size(); goal++) {
            if (has_own_offer[goal] || !gets_closer(goal, effects))
                continue;
            for (const Offer& offer : batch)
                if (batch.size() == 1 || topic_of(offer.goals[0]) == topic_of(goal))
                    credit(goal, offer.proposal);
        }
        append(m_kept, batch);
        m_distances = effects.distances;
    }

    // Keeps the first objection, which is that to the best proposal.
    void object(const std::vector<size_t>& some, const std::string& reason, const Edits& advice) {
        for (const size_t goal : some)
            m_refusals.try_emplace(goal, reason, advice);
    }

    void tidy_up() {
        Edits edits = edits_of(m_kept);
        const Edits more = removing_empty_conditionals(edits, m_build);
        append(edits, more);
        if (more.empty())
            return;
        const Effects effects = effects_of(edits);
        if (!effects.objection && effects.distances == m_distances)
            append(m_grants[m_kept[0].goals[0]].edits, more);
    }

    Grant grant_for(size_t goal) const {
        Grant grant = m_grants[goal];
        grant.checked_with = m_build.tool;
        if (!is_open(goal) || goals()[goal].wish->is_optional())
            return grant;
        grant.obstacle = nothing_found_for(*goals()[goal].wish, m_build);
        if (m_refusals.contains(goal))
            std::tie(grant.obstacle, grant.edits) = m_refusals.at(goal);
        return grant;
    }

    Inquiry& m_inquiry;
    Build& m_build;
    GraphComparison m_comparison;
    std::vector<Grant> m_grants;
    std::vector<size_t> m_distances;
    std::list<OfferQueue> m_queues;
    Offers m_kept;
    Offers m_too_wide;
    std::map<size_t, std::pair<std::string, Edits>> m_refusals;
    bool m_is_lenient = false;
};

} // namespace

Grants search_edits(Inquiry& inquiry, const std::vector<const Wish*>& wishes, const HeldCalls& held) {
    const Build& build = inquiry.build;
    GraphComparison comparison{inquiry.answer_for({}), {}};
    std::map<const RecordedCall*, const BuildStep*> steps;
    std::map<const BuildStep*, size_t> call_counts;
    for (const RecordedCall* call : build.calls) {
        const BuildStep* step = build.step_of(*call, comparison.before);
        steps[call] = step;
        if (!step || call->is_test)
            continue;
        call_counts[step]++;
        comparison.ran.insert(step);
        std::optional<std::string>& reason = comparison.built[step->identity()];
        if (held.contains(call))
            reason = held.at(call);
    }
    Grants settled;
    std::map<std::tuple<const BuildStep*, Strings, Strings>, size_t> wish_counts;
    for (const Wish* wish : wishes)
        wish_counts[{steps[wish->call], wish->old_words(), wish->new_words()}]++;
    for (const Wish* wish : wishes) {
        const Goal goal{wish, steps[wish->call]};
        if (!goal.step)
            continue;
        const bool is_shown =
            (wish->is_optional() || distance_to(goal, *goal.step) > 0) && shows_old_words(goal);
        // A loop of the shell is one step for many calls.
        const bool suits_all =
            wish_counts[{goal.step, wish->old_words(), wish->new_words()}] >= call_counts[goal.step];
        if (is_shown && (suits_all || wish->adds(Addition::link_input)))
            comparison.goals.push_back(goal);
        else if (is_shown)
            settled[wish] = {.obstacle = would_also_reach("another file of that command")};
        // A later test of the compiler has its flags from the same variables as the project's sources.
        else if (wish->call->is_test)
            settled[wish] = {.checked_with = build.tool};
    }
    Grants grants = EditSearch(inquiry, std::move(comparison)).run();
    grants.merge(settled);
    return grants;
}

std::string nothing_found_for(const Wish& wish, const Build& build) {
    if (wish.addition)
        return "cudacc finds no place in the build files that gives it to that command";
    if (is_given_from_outside(wish, build))
        return fmt::format("{} comes from the command that ran the build", shell_command(wish.old_words()));
    return fmt::format("cudacc finds no edit of the build files that replaces {}",
                       shell_command(wish.old_words()));
}

} // namespace cudacc
