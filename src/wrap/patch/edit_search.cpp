#include "wrap/patch/edit_search.h"

#include "util/files.h"
#include "util/quoting.h"
#include "wrap/patch/propose/replacing.h"

#include <deque>
#include <utility>

namespace cudacc {
namespace {

constexpr int k_seconds_for_questions = 120;
// Put behind a value, this and a number of five digits show which commands the value reaches.
constexpr std::string_view k_dye = "7357";

struct Offer {
    Proposal proposal;
    // The indices of the goals that it is meant for.
    std::vector<size_t> goals;
};

using Offers = std::vector<Offer>;

// Batches of offers for some goals, the best first.
struct Lane {
    std::vector<size_t> goals;
    std::deque<Offers> batches = {};
    // For a goal's own offers, which wait until those that it shares with others are used up.
    const Lane* follows = nullptr;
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

class EditSearch {
public:
    EditSearch(Inquiry& inquiry, GraphComparison comparison)
        : m_inquiry(inquiry), m_build(inquiry.build), m_comparison(std::move(comparison)),
          m_grants(goals().size()) {
        for (const Goal& goal : goals())
            m_distances.push_back(distance_to(goal, *goal.step));
    }

    Grants run() && {
        open_lanes();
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
    bool has_open(const std::vector<size_t>& some) const {
        return std::ranges::any_of(some, [&](size_t goal) { return is_open(goal); });
    }

    void open_lanes() {
        std::map<std::vector<Replacement>, Lane*> shared;
        for (size_t i = 0; i < goals().size(); i++) {
            const Wish& wish = *goals()[i].wish;
            Lane*& lane = shared[wish.replacements];
            if (!lane && !wish.addition)
                lane = &m_lanes.emplace_back();
            if (lane)
                lane->goals.push_back(i);
            m_lanes.push_back({{i}, {}, lane, false});
        }
        for (const auto& [replacements, lane] : shared)
            if (lane)
                fill_shared(*lane);
    }

    void fill_shared(Lane& lane) {
        const Replacing found = propose_replacing(*goals()[lane.goals[0]].wish, m_build);
        const Offers reaching = offers_that_reach(found, lane.goals);
        if (!reaching.empty())
            lane.batches.push_back(reaching);
        for (size_t i = 0; i < found.in_place.size(); i++)
            if (reaching.empty() || i < found.likely)
                lane.batches.push_back({{found.in_place[i], lane.goals}});
        for (const Edits& edits : values_with_conditions(found, reaching))
            lane.batches.push_back({{{edits}, lane.goals}});
        for (const Proposal& proposal : found.last_resorts)
            lane.batches.push_back({{proposal, lane.goals}});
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

    // One question shows which of many places count, and so spares the branch for another machine.
    Offers offers_that_reach(const Replacing& found, const std::vector<size_t>& some) {
        if (found.marks.size() < 3)
            return {};
        Edits dyes;
        for (size_t i = 0; i < found.marks.size(); i++)
            dyes.push_back(
                {found.in_place[i].edits[0].file, {found.marks[i]}, fmt::format("{}{:05}", k_dye, i)});
        std::erase_if(dyes, [&](const Edit& edit) { return !m_build.project.holds(edit.file); });
        std::map<size_t, std::vector<size_t>> reached;
        try {
            const BuildGraph& dyed = m_inquiry.answer_for(dyes);
            for (const size_t goal : some) {
                const auto same = dyed.variants.find(goals()[goal].step->identity());
                if (same == dyed.variants.end())
                    continue;
                const BuildStep& step = dyed.steps[same->second[0]];
                const std::string text = step.program + " " + join(step.command.words());
                for (size_t at = text.find(k_dye); at != std::string::npos;
                     at = text.find(k_dye, at + k_dye.size()))
                    add_goal(reached[static_cast<size_t>(leading_number(text.substr(at + k_dye.size(), 5)))],
                             goal);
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

    static void add_goal(std::vector<size_t>& some, size_t goal) {
        if (some.empty() || some.back() != goal)
            some.push_back(goal);
    }

    void fill_own(Lane& lane) {
        lane.is_filled = true;
        const auto& [wish, step] = goals()[lane.goals[0]];
        Proposals proposals;
        try {
            if (wish->addition)
                proposals = m_build.adding(*wish->addition, *step);
            else if (!is_given_from_outside(*wish, m_build))
                proposals = m_build.overriding(*wish, *step);
            // A list of numbers cannot always say that PTX is wanted.
            for (const Replacement& replacement : wish->replacements)
                if (!replacement.more.empty() && !m_grants[lane.goals[0]].edits.empty())
                    append(proposals, m_build.adding({.words = replacement.more}, *step));
        } catch (const Unplaced& error) {
            object(lane.goals, error.what(), {});
        }
        for (const Proposal& proposal : proposals)
            lane.batches.push_back({{proposal, lane.goals}});
    }

    Offers next_batch() {
        Offers batch;
        std::map<std::string, size_t> places;
        std::set<const Lane*> served;
        bool has_gpus = false;
        for (Lane& lane : m_lanes) {
            const bool waits =
                lane.follows && (!lane.follows->batches.empty() || served.contains(lane.follows));
            if (!has_open(lane.goals) || waits)
                continue;
            // Two such lanes may name the same statement, and it would not show which of their edits worked.
            const bool is_for_gpus =
                lane.is_filled && !lane.follows && goals()[lane.goals[0]].wish->is_for_gpus();
            if (!lane.is_filled)
                fill_own(lane);
            if (lane.batches.empty() || (is_for_gpus && std::exchange(has_gpus, true)))
                continue;
            for (const Offer& offer : lane.batches.front()) {
                const auto [place, is_new] = places.try_emplace(key_of(offer.proposal.edits), batch.size());
                if (is_new)
                    batch.push_back(offer);
                else
                    append(batch[place->second].goals, offer.goals);
            }
            lane.batches.pop_front();
            served.insert(&lane);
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
                return std::ranges::any_of(
                    offer.goals, [&](size_t goal) { return effects.distances[goal] < m_distances[goal]; });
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
            if (m_is_lenient && effects.distances[goal] < m_distances[goal]) {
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
                if (effects.distances[goal] < m_distances[goal]) {
                    credit(goal, offer.proposal);
                    has_own_offer[goal] = true;
                }
            }
        }
        // An edit may also serve a goal that it was not meant for.
        for (size_t goal = 0; goal < goals().size(); goal++)
            for (size_t i = 0;
                 i < batch.size() && !has_own_offer[goal] && effects.distances[goal] < m_distances[goal]; i++)
                if (batch.size() == 1 || goals()[batch[i].goals[0]].wish->placement->repair->topic ==
                                             goals()[goal].wish->placement->repair->topic)
                    credit(goal, batch[i].proposal);
        append(m_kept, batch);
        m_distances = effects.distances;
    }

    // The objection to the best proposal says most.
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
    std::list<Lane> m_lanes;
    Offers m_kept;
    Offers m_too_wide;
    std::map<size_t, std::pair<std::string, Edits>> m_refusals;
    bool m_is_lenient = false;
};

} // namespace

const BuildGraph& Inquiry::answer_for(const Edits& edits) {
    const FileTexts texts = texts_after(edits, build.project);
    if (m_answers.contains(texts))
        return m_answers.at(texts);
    if (m_failures.contains(texts))
        throw Unanswered(m_failures.at(texts));
    if (m_time_spent > k_seconds_for_questions * 1'000'000'000LL)
        throw Unanswered(fmt::format("the questions to {} would take more than {} s", build.tool,
                                     k_seconds_for_questions));
    const int64_t start = current_time();
    try {
        m_answers[texts] = build.ask(texts);
    } catch (const std::exception& error) {
        m_failures[texts] = error.what();
    }
    m_time_spent += current_time() - start;
    return answer_for(edits);
}

Effects Inquiry::effects_in(const BuildGraph& after, GraphComparison& comparison,
                            const std::string& edited_file) {
    Effects effects = comparison.effects_in(after);
    if (!effects.objection || comparison.knows_what_varies)
        return effects;
    comparison.learn_what_varies(
        answer_for({{edited_file, {build.project.text_of(edited_file).size()}, "\n"}}));
    return comparison.effects_in(after);
}

Grants Inquiry::search(const std::vector<const Wish*>& wishes, const HeldCalls& held) {
    GraphComparison comparison{answer_for({}), {}};
    std::map<const RecordedCall*, const BuildStep*> steps;
    std::map<const BuildStep*, size_t> call_counts;
    for (const RecordedCall* call : build.calls) {
        const BuildStep* step = steps[call] = build.step_of(*call, comparison.before);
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
    Grants grants = EditSearch(*this, std::move(comparison)).run();
    grants.merge(settled);
    return grants;
}

FileTexts texts_after(const Edits& edits, const Project& project) {
    std::map<std::string, Edits> by_file;
    for (const Edit& edit : edits)
        by_file[edit.file].push_back(edit);
    FileTexts texts;
    for (const auto& [file, its_edits] : by_file)
        texts[file] = spliced(project.text_of(file), splices_for(project.text_of(file), its_edits));
    return texts;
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
