#include "wrap/patch/check/tool_settings.h"

#include "util/files.h"
#include "util/pattern.h"
#include "wrap/cmake/policy_edits.h"
#include "wrap/made_folders.h"

#include <set>

namespace cudacc {
namespace {

bool is_edited_by(const Build& build, const Placement& placement) {
    return std::ranges::any_of(placement.edits, [&](const Edit& edit) {
        return is_in(real_path(edit.file), build.files, &BuildFile::path);
    });
}

// Those that the repair has given the tool.
Strings variables_replaced_by(const Placement& placement, const Project& project) {
    if (placement.repair->topic == Topic::cmake_policies)
        return variables_replaced_by_policy_edits(std::get<SourceEdits>(placement.repair->lasting));
    Strings names;
    for (const Edit& edit : placement.edits) {
        const std::string_view text = project.text_of(edit.file);
        if (edit.span.length > 0)
            names.emplace_back(first_name_in(text.substr(start_of_line(text, edit.span.offset))));
    }
    return names;
}

// One edit makes the folders of all the repairs that share it.
std::set<std::string> folders_made_by(const Edits& edits, const std::vector<Placement>& placements,
                                      System& system) {
    std::set<std::string> folders;
    for (const Placement& placement : placements)
        if (placement.edits == edits)
            if (const auto folder = folder_made_by(*placement.repair, *placement.call, system))
                folders.insert(*folder);
    return folders;
}

// The edit makes its folders while make reads the file, which is too early for `make clean all`.
std::optional<std::string> objection_to_making(const std::set<std::string>& folders,
                                               const BuildGraph& graph) {
    for (const std::string& folder : folders) {
        const std::string removal =
            fmt::format("@(rmdir|rm -*[rR])* ?(*/){}?(/*([*]))?( *)", split(folder, "/")[0]);
        for (const auto& [name, commands] : graph.others)
            for (const std::string& command : split(commands, "\n"))
                if (matches(removal, command))
                    return fmt::format("{} would remove {} again", name, folder);
    }
    return std::nullopt;
}

// Throws Unanswered if the tool has no answer for the repaired build either.
std::optional<std::string> objection_to_setting(const Placement& placement, const std::vector<Placement>& all,
                                                Inquiry& inquiry) {
    Build& build = inquiry.build;
    if (build.needs_replay())
        throw Unanswered("it is for a script");
    if (build.tool == "CMake" && placement.repair->topic != Topic::cmake_policies)
        throw Unanswered("only a new build folder would show which tools CMake then takes");
    GraphComparison comparison{inquiry.answer_for({}), {}};
    const std::set<std::string> folders = folders_made_by(placement.edits, all, build.project.system);
    if (auto objection = objection_to_making(folders, comparison.before))
        return objection;
    std::optional<std::string> objection;
    build.withheld = variables_replaced_by(placement, build.project);
    try {
        const BuildGraph after = build.ask(texts_after(placement.edits, build.project));
        build.withheld.clear();
        objection = inquiry.effects_in(after, comparison, placement.edits[0].file).objection;
    } catch (const Error& error) {
        objection = fmt::format("with the edit, {}", error.what());
    }
    build.withheld.clear();
    return objection;
}

} // namespace

void check_tool_settings(std::vector<Placement>& placements, std::list<Inquiry>& inquiries) {
    // Many calls may need the same edit.
    std::vector<const Placement*> checked;
    for (Placement& placement : placements) {
        if (placement.obstacle || placement.edits.empty())
            continue;
        if (const auto* same =
                find_first(checked, [&](auto* other) { return other->edits == placement.edits; })) {
            placement.obstacle = (*same)->obstacle;
            placement.checked_with = (*same)->checked_with;
            placement.why_unchecked = (*same)->why_unchecked;
            continue;
        }
        const auto inquiry = std::ranges::find_if(
            inquiries, [&](const Inquiry& one) { return is_edited_by(one.build, placement); });
        if (inquiry == inquiries.end()) {
            if (placement.call->arguments.empty())
                placement.why_unchecked = "no command of a compiler came from that file";
            continue;
        }
        checked.push_back(&placement);
        try {
            placement.obstacle = objection_to_setting(placement, placements, *inquiry);
            placement.checked_with = inquiry->build.tool;
        } catch (const Unanswered& error) {
            placement.why_unchecked = error.what();
        }
    }
}

} // namespace cudacc
