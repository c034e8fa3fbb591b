#include "wrap/patch/sources/shared_names.h"

#include "source/declarations.h"
#include "source/name_uses.h"
#include "source/project_tree.h"

#include <set>

namespace cudacc {
namespace {

// Every edit of one name.
struct NameEdits {
    std::set<std::string> files;
    std::set<std::pair<std::string, size_t>> offsets;
    std::set<const Finding*> repairs;

    bool touch(const SourceUnit& unit) const {
        return std::ranges::any_of(unit.files,
                                   [&](const SourceFile* file) { return files.contains(file->path); });
    }
};

// The unit reads a file in which the name is replaced, and has it elsewhere too. An unbuilt source that only
// uses the name goes on failing, so there it takes a declaration.
std::optional<Place> use_left_behind(const SourceUnit& unit, const std::string& name,
                                     const NameEdits& edits) {
    if (!edits.touch(unit))
        return std::nullopt;
    for (const SourceFile* file : unit.files) {
        std::vector<Place> places;
        for (const Token& token : file->tokens)
            if (token.text == name && !edits.offsets.contains({file->path, token.offset}))
                places.push_back(file->place_of(token));
        if (places.empty())
            continue;
        const TranslationUnit alone{.compilation = {}, .paths = {}, .own_files = {*file}};
        if (unit.call || own_declaration(alone, name) || macro_definition(alone, {name}))
            return places[0];
    }
    return std::nullopt;
}

// The unit would go on asking for the C++ name: it declares the function, and defines none of its own. Or it
// defines the function for another target, whose callers now ask for the C name through an edited header.
std::optional<Place> declaration_left_behind(const SourceUnit& unit, const std::string& name,
                                             const NameEdits& edits) {
    if (edits.touch(unit) || unit.source.ends_with(".c"))
        return std::nullopt;
    const bool may_serve_callers = !unit.call && std::ranges::any_of(edits.files, is_header_name);
    std::optional<Place> declaration;
    for (const SourceFile* file : unit.files) {
        FileScope scope;
        const bool has_c_linkage = is_in("\"C\"", file->tokens, &Token::text);
        for (size_t i = 0; i < file->tokens.size() && !has_c_linkage; i++) {
            if (file->tokens[i].in_directive)
                continue;
            scope.advance(file->tokens, i);
            if (file->text_at(i) != name || file->text_at(i + 1) != "(")
                continue;
            size_t end = i;
            while (!is_one_of(file->text_at(end), "", ";", "{"))
                end++;
            if (scope.is_current() && file->text_at(end) == "{" && !may_serve_callers)
                return std::nullopt;
            declaration = declaration.value_or(file->place_of(file->tokens[i]));
        }
    }
    return declaration;
}

// An edit that is only right if the same name is edited in every source.
enum class NameChange { renaming, c_linkage };
using EditsByName = std::map<std::pair<std::string, NameChange>, NameEdits>;

EditsByName edits_by_name(const CallRepairs& repairs, System& system) {
    EditsByName by_name;
    for (const CallRepair& repair : repairs) {
        const auto* edits = std::get_if<SourceEdits>(&repair.finding->lasting);
        if (!edits)
            continue;
        const auto note = [&](NameEdits& known, const Place& place) {
            const std::string file = system.real_path(in_folder(repair.call->folder, place.file));
            known.files.insert(file);
            known.offsets.emplace(file, place.span.offset);
            known.repairs.insert(repair.finding);
        };
        for (const SourceEdit& edit : *edits) {
            if (const auto* rename = std::get_if<RenameAt>(&edit))
                note(by_name[{rename->old_name, NameChange::renaming}], rename->place);
            if (const auto* linkage = std::get_if<GiveCLinkage>(&edit))
                note(by_name[{linkage->function, NameChange::c_linkage}], linkage->place);
        }
    }
    return by_name;
}

} // namespace

CallRepairs repairs_in_patch(const std::vector<Placement>& placements) {
    CallRepairs repairs;
    for (const Placement& placement : placements)
        if (!placement.obstacle)
            repairs.push_back({placement.call, placement.repair});
    return repairs;
}

void hold_back(std::vector<Placement>& placements, const Objections& objections) {
    for (Placement& placement : placements)
        if (const auto found = objections.find(placement.repair); found != objections.end())
            placement.obstacle = found->second;
}

Objections objections_to_names(const CallRepairs& repairs, const SourceUnits& units, const Project& project) {
    Objections objections;
    for (const auto& [key, edits] : edits_by_name(repairs, project.system)) {
        const auto& [name, change] = key;
        const auto left_behind = change == NameChange::renaming ? use_left_behind : declaration_left_behind;
        for (const SourceUnit& unit : units) {
            const std::optional<Place> place = left_behind(unit, name, edits);
            if (!place)
                continue;
            const char* reason = unit.call ? "was built without the repair" : "this build did not compile it";
            const std::string objection = fmt::format(
                "{}:{} has {} too, and {}", project.name_of(place->file), place->line, name, reason);
            for (const Finding* repair : edits.repairs)
                objections.try_emplace(repair, objection);
            break;
        }
    }
    return objections;
}

void hold_back_shared_names(std::vector<Placement>& placements, const Project& project,
                            const RecordedCalls& calls) {
    const CallRepairs repairs = repairs_in_patch(placements);
    if (edits_by_name(repairs, project.system).empty())
        return;
    ProjectSources sources(project);
    hold_back(placements, objections_to_names(repairs, sources.built(calls), project));
}

} // namespace cudacc
