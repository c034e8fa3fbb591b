#include "wrap/patch/placement.h"

#include "util/files.h"
#include "wrap/patch/check/earlier_work.h"
#include "wrap/patch/check/tool_settings.h"
#include "wrap/patch/guessing.h"
#include "wrap/patch/sources/shared_edits.h"
#include "wrap/patch/sources/shared_names.h"

namespace cudacc {
namespace {

using Placements = std::vector<Placement>;

// The summary has no room for more places than this.
constexpr size_t k_most_places_in_summary = 100;

const Finding* safeguard_refusal(const RecordedCall& call) {
    return find_first(call.findings, [](const Finding& finding) {
        return finding.is_safeguard && finding.verdict == Verdict::refusal;
    });
}

std::string lack_of(const Finding& safeguard) {
    return fmt::format("it could give a wrong program, since the patch lacks the repair '{}'",
                       row_of(safeguard.topic).name);
}

Placements placements_for(const RecordedCalls& calls) {
    Placements placements;
    for (const RecordedCall& call : calls) {
        for (const Finding& finding : call.findings) {
            if (!finding.is_repair())
                continue;
            Placement& placement = placements.emplace_back(Placement{&call, &finding, finding.headline});
            for (const auto& assumption : {finding.assumption, finding.lasting_assumption})
                if (assumption)
                    placement.assumptions.push_back(*assumption);
        }
    }
    return placements;
}

// The summary names one place for each distinct repair.
Wishes wishes_of(Placements& placements, const Project& project, const RecordedCalls& calls, Checks checks) {
    Wishes wishes;
    std::set<std::pair<std::string, std::string>> seen;
    for (Placement& placement : placements) {
        const bool is_new =
            placement.call->is_test || seen.emplace(placement.headline, placement.call->folder).second;
        try {
            if (checks != Checks::none || (is_new && seen.size() <= k_most_places_in_summary))
                add_wishes(wishes, placement, project, calls);
        } catch (const std::exception& error) {
            placement.obstacle = error.what();
        }
    }
    reconcile_wishes(wishes);
    return wishes;
}

void require_proven_and_editable(Placement& placement, const Project& project, Mode mode) {
    for (const std::string& doubt : placement.doubts)
        add_once(placement.assumptions, doubt);
    if (!placement.doubts.empty() && mode != Mode::repair && !placement.obstacle)
        placement.obstacle = k_not_proven;
    for (Edit& edit : placement.edits) {
        try {
            project.require_editable(edit.file);
            edit.file = in_folder(project.root(), project.name_of(edit.file));
        } catch (const Unplaced& error) {
            placement.obstacle = error.what();
        }
    }
}

// The build files of one wrapped build.
class BuildFiles {
public:
    BuildFiles(Project& project, const RecordedCalls& calls, const Strings& command, UnbuiltSources& unbuilt,
               Mode mode, Checks checks)
        : m_builds(builds_behind(calls, project, command)), m_checks(checks) {
        for (const std::unique_ptr<Build>& build : m_builds)
            m_inquiries.emplace_back(*build, unbuilt, mode);
    }

    std::list<Inquiry>& inquiries() { return m_inquiries; }

    // make also says which sources its rules generate.
    void ask_make() {
        for (Inquiry& inquiry : m_inquiries)
            if (inquiry.build.tool == "make")
                checked_grants(inquiry, {}, {});
    }

    // A wish goes to the first build that can grant it, and a checked edit comes before a guess.
    Grants grant(const Wishes& wishes, const HeldCalls& held) {
        Grants grants;
        std::map<const Build*, std::vector<const Wish*>> unanswered;
        for (Inquiry& inquiry : m_inquiries) {
            const std::vector<const Wish*> open = open_wishes(wishes, inquiry.build, grants);
            std::vector<const Wish*> wanted =
                filtered(open, [](const Wish* wish) { return !wish->placement->obstacle; });
            Grants checked;
            if (!wanted.empty())
                checked = checked_grants(inquiry, wanted, held);
            take_better(grants, checked);
            unanswered[&inquiry.build] =
                filtered(open, [&](const Wish* wish) { return !checked.contains(wish); });
        }
        for (const std::unique_ptr<Build>& build : m_builds) {
            std::vector<const Wish*>& open = unanswered[build.get()];
            std::erase_if(open, [&](const Wish* wish) { return is_granted(wish, grants); });
            Grants guessed = guess_edits(*build, open, m_checks);
            m_why_unchecked.try_emplace(build.get(), build->tool + " does not list that command");
            for (auto& [wish, grant] : guessed)
                grant.why_unchecked = m_why_unchecked.at(build.get());
            take_better(grants, guessed);
        }
        return grants;
    }

private:
    static bool is_granted(const Wish* wish, const Grants& grants) {
        return grants.contains(wish) && !grants.at(wish).obstacle;
    }

    static void take_better(Grants& grants, const Grants& more) {
        for (const auto& [wish, grant] : more)
            if (!grant.obstacle || !grants.contains(wish))
                grants[wish] = grant;
    }

    static std::vector<const Wish*> open_wishes(const Wishes& wishes, const Build& build,
                                                const Grants& grants) {
        const std::set<const RecordedCall*> calls(build.calls.begin(), build.calls.end());
        return filtered(mapped(wishes, [](const Wish& wish) { return &wish; }), [&](const Wish* wish) {
            return calls.contains(wish->call) && !is_granted(wish, grants);
        });
    }

    Grants checked_grants(Inquiry& inquiry, const std::vector<const Wish*>& wishes, const HeldCalls& held) {
        try {
            if (m_checks == Checks::none || (inquiry.build.needs_replay() && m_checks != Checks::replays))
                throw Unanswered(
                    "only a run of the script can show what it does, and wrap --replay allows that");
            return search_edits(inquiry, wishes, held);
        } catch (const Unanswered& error) {
            m_why_unchecked[&inquiry.build] = error.what();
            return {};
        }
    }

    std::vector<std::unique_ptr<Build>> m_builds;
    std::list<Inquiry> m_inquiries;
    Checks m_checks;
    std::map<const Build*, std::string> m_why_unchecked;
};

void take_grant(Placement& placement, const Wish& wish, const Grants& grants) {
    if (!grants.contains(&wish)) {
        if (!placement.obstacle && wish.call->callers.empty())
            placement.obstacle = "the command comes from no build file";
        else if (!placement.obstacle)
            placement.obstacle = "cudacc finds no place for it in the build files";
        return;
    }
    const Grant& grant = grants.at(&wish);
    append(placement.edits, grant.edits);
    append(placement.doubts, grant.doubts);
    if (!placement.obstacle)
        placement.obstacle = grant.obstacle;
    if (!grant.headline.empty())
        placement.headline = grant.headline;
    if (grant.why_unchecked && !grant.edits.empty())
        placement.why_unchecked = grant.why_unchecked;
    else if (!grant.checked_with.empty())
        placement.checked_with = grant.checked_with;
}

void refuse_collisions(Placements& placements) {
    Edits all;
    for (const Placement& placement : placements)
        if (!placement.obstacle)
            append(all, placement.edits);
    for (const Edit& edit : colliding_edits(all))
        for (Placement& placement : placements)
            if (!placement.obstacle && is_in(edit, placement.edits))
                placement.obstacle = k_edits_collide;
}

HeldCalls held_calls(const Placements& placements, const RecordedCalls& calls) {
    HeldCalls held;
    for (const RecordedCall& call : calls)
        if (const Finding* refusal = safeguard_refusal(call))
            held[&call] = lack_of(*refusal);
    for (const Placement& placement : placements)
        if (placement.repair->is_safeguard && placement.obstacle)
            held[placement.call] = lack_of(*placement.repair);
    return held;
}

// Some repairs and refusals answer no error: they keep the others from changing what the code means. With
// the others alone the build would succeed, and give a wrong program.
void hold_back_unguarded(Placements& placements, const RecordedCalls& calls) {
    const HeldCalls lacking = held_calls(placements, calls);
    std::vector<std::pair<Edit, std::string>> held;
    for (const Placement& placement : placements)
        if (lacking.contains(placement.call))
            for (const Edit& edit : filtered(placement.edits, std::not_fn(&Edit::creates_file)))
                add_once(held, {edit, lacking.at(placement.call)});
    for (Placement& placement : placements) {
        const auto* cause =
            find_first(held, [&](const auto& entry) { return is_in(entry.first, placement.edits); });
        if (cause && !placement.obstacle)
            placement.obstacle = cause->second;
    }
}

size_t count_obstacles(const Placements& placements) {
    return static_cast<size_t>(std::ranges::count_if(
        placements, [](const Placement& placement) { return placement.obstacle.has_value(); }));
}

// So that the calls of one repair stay one entry.
void share_headlines(Placements& placements) {
    std::map<std::string, std::string> reworded;
    for (const Placement& placement : placements)
        if (placement.headline != placement.repair->headline)
            reworded.try_emplace(placement.repair->headline, placement.headline);
    for (Placement& placement : placements)
        if (placement.edits.empty() && reworded.contains(placement.headline))
            placement.headline = reworded.at(placement.headline);
}

} // namespace

Placements place_repairs(Project& project, const RecordedCalls& calls, const Strings& command,
                         const Settings& settings, Checks checks) {
    Placements placements = placements_for(calls);
    if (placements.empty())
        return placements;
    // What is wanted. The edits of sources are those that were compiled, and need no build tool.
    const Wishes wishes = wishes_of(placements, project, calls, checks);
    UnbuiltSources unbuilt(project, settings, placements);
    BuildFiles build_files(project, calls, command, unbuilt, settings.mode, checks);
    build_files.ask_make();
    for (Placement& placement : placements)
        require_proven_and_editable(placement, project, settings.mode);
    if (checks != Checks::none) {
        project.earlier_work = earlier_work_behind(calls, build_files.inquiries(), project, command);
        check_tool_settings(placements, build_files.inquiries());
        hold_back_shared_names(placements, project, calls);
        hold_back_shared_edits(placements, project, calls);
    }

    // A repair goes into the patch whole or not at all, and some are only safe together. So once one is left
    // out, the others are placed and checked again without it.
    const Placements with_source_edits = placements;
    Wishes open = wishes;
    while (true) {
        const size_t obstacles = count_obstacles(placements);
        const Grants grants = build_files.grant(open, held_calls(placements, calls));
        for (size_t i = 0; i < placements.size(); i++)
            if (!placements[i].obstacle)
                placements[i] = with_source_edits[i];
        for (const Wish& wish : open)
            take_grant(*wish.placement, wish, grants);
        for (Placement& placement : placements)
            require_proven_and_editable(placement, project, settings.mode);
        refuse_collisions(placements);
        hold_back_unguarded(placements, calls);

        if (checks == Checks::none || count_obstacles(placements) <= obstacles)
            break;
        open = filtered(wishes, [](const Wish& wish) { return !wish.placement->obstacle; });
    }
    share_headlines(placements);
    return placements;
}

} // namespace cudacc
