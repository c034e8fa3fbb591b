#include "wrap/patch/sources/shared_edits.h"

#include "command/translation.h"
#include "journal/origins.h"
#include "repair/headers/project_headers.h"
#include "wrap/patch/sources/shared_names.h"
#include "wrap/patch/sources/source_edits.h"

namespace cudacc {
namespace {

bool has_source_edits(const CallRepair& repair) {
    const Finding& finding = *repair.finding;
    // A missing return is mended for all callers in the project, so that edit suits every source.
    if (!finding.is_repair() || finding.topic == Topic::missing_return || repair.call->arguments.empty())
        return false;
    return finding.plan.has<ReplaceSpan>() || std::holds_alternative<SourceEdits>(finding.lasting);
}

bool can_be_flags(const Finding& finding) {
    const auto is_flag = [](const Fix& fix) {
        return std::holds_alternative<DefineMacro>(fix) || std::holds_alternative<ForceHeader>(fix);
    };
    return finding.needs_compiler() && !finding.plan.fixes.empty() &&
           std::ranges::all_of(finding.plan.fixes, is_flag);
}

struct RepairEdit {
    TextEdit edit;
    CallRepair repair;
    // A compiled source that lacks it must keep its meaning. That is not asked of an added #include, which
    // each reader of a header would pay two compiles for, nor of what a link wants changed in its sources.
    bool is_tried_on_built = true;
};
using RepairEdits = std::vector<RepairEdit>;

// The edits that the patch makes, as far as the compiler can try them: cudacc's own headers are not in the
// project yet, and extern "C" is meant to change the code.
RepairEdits edits_in_patch(const CallRepair& repair, const Project& project) {
    const Finding& finding = *repair.finding;
    const std::vector<ReplaceSpan> planned = finding.plan.all<ReplaceSpan>();
    SourceEdits edits(planned.begin(), planned.end());
    if (const auto* lasting = std::get_if<SourceEdits>(&finding.lasting))
        edits = *lasting;
    RepairEdits placed;
    for (const SourceEdit& edit : edits) {
        const auto* include = std::get_if<AddInclude>(&edit);
        if (std::holds_alternative<GiveCLinkage>(edit) || (include && include->header.is_shipped))
            continue;
        try {
            const Edit one =
                place_source_edit(project, edit, repair.call->folder, finding.plan.only_source).at(0);
            const std::string old_text(project.text_of(one.file).substr(one.span.offset, one.span.length));
            const ReplaceSpan span{{one.file, 0, one.span}, old_text, one.whole_text()};
            placed.push_back({as_text_edit(span, *repair.call, project.system), repair,
                              !include && (finding.needs_compiler() || !planned.empty())});
        } catch (const Unplaced&) {
            return {};
        }
    }
    return placed;
}

// With the folders of headers and the standard of a repaired call, and none of its macros, which may choose
// the configuration.
Compilation guessed_compilation(const SourceUnit& unit, const CallRepair& model, System& system) {
    Compilation guess;
    guess.source = unit.source;
    guess.folder = folder_of(unit.source);
    guess.compiler = "c++";
    if (guess.kind() == InputKind::cuda) {
        guess.compiler = "nvcc";
        guess.dialect = Dialect::nvcc;
    } else if (kind_of_input(unit.source) == InputKind::c) {
        guess.compiler = "cc";
    }
    Strings folders = unit.header_folders;
    const Strings sources = model.call->command().sources();
    if (!sources.empty()) {
        const Compilation known =
            repaired_compilation(*model.call, model.finding->plan.only_source.value_or(sources[0]), system);
        for (const std::string& folder : include_folders_of(known))
            add_once(folders, system.real_path(folder));
        // The edit takes the place of such a folder, and no other source ever had it.
        for (const AddHeaderFolder& added : model.finding->plan.all<AddHeaderFolder>())
            std::erase(folders, system.real_path(added.path));
        if (known.kind() == kind_of_input(unit.source)) {
            // Another target's host code may be meant to build without CUDA.
            if (known.dialect == guess.dialect)
                guess.compiler = known.compiler;
            for (const std::string& standard : known.command().values(Option::standard))
                guess.options = {"-std=" + standard};
        }
    }
    for (const std::string& folder : folders)
        append(guess.options, for_host_compiler(guess.dialect, {"-I" + folder}));
    return guess;
}

class SharedEditTrials {
public:
    SharedEditTrials(const CallRepairs& repairs, const Project& project) : m_project(project) {
        for (const CallRepair& repair : repairs)
            for (const RepairEdit& one : edits_in_patch(repair, project))
                m_by_file[one.edit.file].push_back(one);
    }

    void try_on_built(const SourceUnit& unit, Objections& objections) const {
        if (!unit.call->succeeded)
            return;
        const Compilation before = repaired_compilation(*unit.call, unit.source, m_project.system);
        const RepairEdits lacking = edits_lacking(unit, before);
        if (!lacking.empty() && effect_of(lacking, before) != EditEffect::none)
            object_to(lacking, fmt::format("{}, which was built without it", file_name(unit.source)),
                      objections);
    }

    void try_on_unbuilt(const SourceUnit& unit, Objections& objections) const {
        RepairEdits edits;
        for (const SourceFile* file : unit.files)
            if (const auto found = m_by_file.find(file->path); found != m_by_file.end())
                append(edits, found->second);
        // nvcc is slow, and knows a removed name in no source.
        if (kind_of_input(unit.source) == InputKind::cuda)
            std::erase_if(edits, [](const RepairEdit& one) {
                return is_one_of(one.repair.finding->topic, Topic::renamed_name, Topic::device_fields);
            });
        if (edits.empty())
            return;
        const Compilation before = guessed_compilation(unit, edits[0].repair, m_project.system);
        if (effect_of(edits, before) == EditEffect::changes)
            object_to(edits, fmt::format("{}, which compiles without it", m_project.name_of(unit.source)),
                      objections);
    }

private:
    // Empty if they cannot be listed, as when the build has deleted a header.
    Strings files_read_by(const Compilation& compilation) const {
        System& system = m_project.system;
        return mapped(parse_dependencies(system.capture(compilation.process({"-M", "-w"})).out),
                      [&](const std::string& path) { return system.real_path(compilation.path_of(path)); });
    }

    static RepairEdits not_made_for(const SourceUnit& unit, const Compilation& compilation,
                                    const RepairEdits& edits) {
        TextEdits own = compilation.edits;
        for (const RepairEdit& one : edits)
            if (one.repair.call == unit.call && one.repair.finding->plan.reaches(unit.source))
                own.push_back(one.edit);
        return filtered(
            edits, [&](const RepairEdit& one) { return one.is_tried_on_built && !is_in(one.edit, own); });
    }

    // Those that other sources need, in files that this one may read.
    RepairEdits edits_lacking(const SourceUnit& unit, const Compilation& compilation) const {
        RepairEdits lacking;
        if (!compilation.is_in_c_family())
            return lacking;
        std::optional<Strings> listed;
        for (const auto& [file, edits] : m_by_file) {
            // A source is only taken to include another if its text shows that, which saves a run for each.
            const bool is_seen = unit.reads(file);
            if (!is_seen && is_c_family_source(file) && !unit.may_read_more)
                continue;
            const RepairEdits others = not_made_for(unit, compilation, edits);
            if (others.empty())
                continue;
            if (!is_seen && !listed)
                listed = files_read_by(compilation);
            if (is_seen || listed->empty() || is_in(file, *listed))
                append(lacking, others);
        }
        return lacking;
    }

    // All at once, as the patch makes them.
    EditEffect effect_of(const RepairEdits& edits, const Compilation& before) const {
        Compilation after = before;
        for (const RepairEdit& one : edits)
            add_once(after.edits, one.edit);
        return effect_of_edit(before, after, m_project.system);
    }

    static void object_to(const RepairEdits& edits, const std::string& source, Objections& objections) {
        for (const RepairEdit& one : edits)
            objections.try_emplace(one.repair.finding, "the edit may change " + source);
    }

    const Project& m_project;
    std::map<std::string, RepairEdits> m_by_file;
};

// Another target's flags may define the name, as in -Dsaturate=clamp01.
void object_to_names_in_build_files(const CallRepairs& repairs, ProjectSources& sources,
                                    Objections& objections) {
    for (const CallRepair& repair : repairs)
        for (const DefineMacro& macro : repair.finding->plan.all<DefineMacro>())
            if (const std::string file = sources.build_file_with(macro.name); !file.empty())
                objections.try_emplace(repair.finding, fmt::format("{} has {} too", file, macro.name));
}

// The edits that remain without the refused ones are tried again.
Objections objections_to_edits(CallRepairs repairs, const RecordedCalls& calls, const Project& project) {
    Objections objections;
    if (repairs.empty())
        return objections;
    ProjectSources sources(project);
    const SourceUnits built = sources.built(calls);
    const SourceUnits unbuilt = sources.unbuilt(built);
    const auto is_refused = [&](const CallRepair& repair) { return objections.contains(repair.finding); };
    object_to_names_in_build_files(repairs, sources, objections);
    do {
        objections.merge(objections_to_names(repairs, built, project));
        objections.merge(objections_to_names(repairs, unbuilt, project));
        const SharedEditTrials trials(filtered(repairs, std::not_fn(is_refused)), project);
        for (const SourceUnit& unit : built)
            trials.try_on_built(unit, objections);
        for (const SourceUnit& unit : unbuilt)
            trials.try_on_unbuilt(unit, objections);
    } while (std::erase_if(repairs, is_refused) > 0);
    return objections;
}

} // namespace

void prefer_flags_to_shared_edits(RecordedCalls& calls, const Project& project) {
    CallRepairs repairs;
    for (const RecordedCall& call : calls)
        for (const Finding& finding : call.findings)
            if (has_source_edits({&call, &finding}) && can_be_flags(finding))
                repairs.push_back({&call, &finding});
    const Objections objections = objections_to_edits(repairs, calls, project);
    for (RecordedCall& call : calls)
        for (Finding& finding : call.findings)
            if (objections.contains(&finding))
                finding.lasting = AsPlanned{};
}

void hold_back_shared_edits(std::vector<Placement>& placements, const Project& project,
                            const RecordedCalls& calls) {
    const CallRepairs repairs = filtered(repairs_in_patch(placements), [](const CallRepair& repair) {
        return has_source_edits(repair) && !can_be_flags(*repair.finding);
    });
    hold_back(placements, objections_to_edits(repairs, calls, project));
}

} // namespace cudacc
