#include "wrap/wrapped_build.h"

#include "finding/changes.h"
#include "util/files.h"
#include "wrap/patch/check/earlier_work.h"

#include <set>

namespace cudacc {
namespace {

// The edits that a person could make.
Edits edits_by_hand(const Project& project, const Placement& placement) {
    const auto is_generated = [&](const Edit& edit) { return project.is_generated(edit.file); };
    if (std::ranges::any_of(placement.edits, is_generated))
        return {};
    return filtered(placement.edits, std::not_fn(&Edit::creates_file));
}

std::string on_one_line(std::string_view text) {
    return join(mapped(split(text, "\r\n"), [](const std::string& line) { return std::string(trim(line)); }),
                " / ");
}

std::string describe_edit(const std::string& old_text, const std::string& new_text) {
    if (new_text.empty())
        return "remove " + old_text;
    if (old_text.empty())
        return "add " + new_text;
    return fmt::format("write {} in place of {}", new_text, old_text);
}

bool builds_project(const RecordedCall& call) {
    return !call.is_test && !call.arguments.empty();
}

} // namespace

Findings WrappedBuild::remarks() const {
    Findings found;
    for (const RecordedCall& call : calls)
        append(found, filtered(call.findings, std::not_fn(&Finding::is_repair)));
    append(found, notes);
    return found;
}

std::vector<RepairEntry> WrappedBuild::entries() const {
    std::vector<RepairEntry> found;
    std::map<std::tuple<Topic, std::string, bool>, size_t> places;
    for (const Placement& placement : placements) {
        const auto [place, is_new] = places.try_emplace(
            {placement.repair->topic, placement.headline, placement.obstacle.has_value()}, found.size());
        if (is_new)
            found.push_back({&placement, 0});
        RepairEntry& entry = found[place->second];
        // A test of the compiler says less of the project than a real call does.
        if (entry.first->call->is_test && (!placement.edits.empty() || entry.first->edits.empty()))
            entry.first = &placement;
        if (placement.why_unchecked && !placement.obstacle)
            entry.why_unchecked = placement.why_unchecked;
        entry.count += !placement.call->is_test;
        for (const std::string& assumption : placement.assumptions)
            add_once(entry.assumptions, assumption);
    }
    return found;
}

Strings WrappedBuild::gaps() const {
    if (std::ranges::none_of(calls, builds_project)) {
        if (result == Result::failed)
            return {"the build ran no compiler"};
        return {"the build ran no compiler: if it was up to date, clean it and run it again"};
    }
    return stale_objects();
}

Strings WrappedBuild::stale_objects() const {
    if (!project.earlier_work.empty())
        return project.earlier_work;
    std::set<std::string> objects;
    for (const RecordedCall& call : calls) {
        for (const std::string& argument : call.arguments) {
            const std::string path = in_folder(call.folder, argument);
            if (argument.ends_with(".o") && project.is_older_than_build(path) && project.holds(path))
                objects.insert(project.name_of(path));
        }
    }
    if (objects.empty())
        return {};
    return {not_compiled_by_build(objects)};
}

std::string WrappedBuild::title_of(const RepairEntry& entry) const {
    const Placement& placement = *entry.first;
    const Edits edits = edits_by_hand(project, placement);
    // Removals only tidy up after the edit that matters.
    const Edit* chief = find_first(edits, [](const Edit& edit) { return !edit.whole_text().empty(); });
    if (!chief && !edits.empty())
        chief = &edits.front();
    std::string title;
    if (chief)
        title = project.place_of(chief->file, chief->span.offset) + ": ";
    if (placement.call->is_proposal)
        title += "would have ";
    title += placement.headline;
    if (entry.count > 1)
        title += fmt::format(" ({} times)", entry.count);
    return title;
}

Strings WrappedBuild::instructions_for(const Placement& placement, bool all) const {
    const Edits edits = edits_by_hand(project, placement);
    if (edits.empty()) {
        const std::string advice = advice_for(*placement.repair, placement.call->command());
        if (advice.empty())
            return {};
        return {"to make it permanent, " + advice};
    }
    Strings lines;
    for (const Edit& edit : edits) {
        const std::string old_text =
            on_one_line(project.text_of(edit.file).substr(edit.span.offset, edit.span.length));
        const std::string text = on_one_line(edit.whole_text());
        if (all)
            add_once(lines, fmt::format("at {}, {}", project.place_of(edit.file, edit.span.offset),
                                        describe_edit(old_text, text)));
        else if (old_text.empty() && edit.file == edits[0].file && lines.size() < 2)
            add_once(lines, "add " + text);
    }
    if (all && std::ranges::any_of(placement.edits, &Edit::creates_file))
        lines.push_back(advice_for(*placement.repair, placement.call->command()));
    return lines;
}

} // namespace cudacc
