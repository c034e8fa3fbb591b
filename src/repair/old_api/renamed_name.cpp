// Names that CUDA has removed. One with a successor of the same meaning is renamed by a macro,
// unless that would also catch a name of the project's.
#include "repair/compile_evidence.h"
#include "repair/headers/forced_headers.h"
#include "repair/headers/forgotten_names.h"
#include "repair/old_api/local_structs.h"
#include "repair/old_api/renamed_uses.h"
#include "repair/old_api/successors.h"
#include "source/name_uses.h"
#include "tables/removed_names.h"

namespace cudacc {
namespace {

// Adds the header that gives the renamed field its old values.
void keep_old_values(Finding& renaming, const RenamedName& row, const TranslationUnit& unit,
                     const CompileContext& context) {
    const Header header = Header::shipped(row.header);
    renaming.reasons.push_back(
        fmt::format("{} gives the results that it gave before CUDA 11", row.filled_by));
    const FilledStruct kind{row.owner, row.filled_by, {row.old_name}, row.new_name};
    std::optional<Place> doubt = other_user_of_call(kind, unit, context);
    if (!doubt)
        doubt = use_of_foreign_struct(kind, unit, context);
    if (doubt)
        renaming.assumption =
            fmt::format("the {} at {} is filled by a call in this source, and no code there "
                        "expects today's answers",
                        row.owner, doubt->text());
    renaming.plan.add(ForceHeader{header});
    if (auto* edits = std::get_if<SourceEdits>(&renaming.lasting))
        edits->emplace_back(AddInclude{unit.source(), header});
}

// What to do in place of a macro that would change more than CUDA's name. Nothing if the macro is safe.
std::optional<std::string> objection_to_macro(const RenamedName& row, const TranslationUnit& unit,
                                              const CompileEvidence& evidence) {
    const bool is_field = !row.owner.empty();
    const std::optional<Place> namesake =
        is_field ? use_beyond_field(unit, row.old_name) : own_declaration(unit, row.old_name);
    if (namesake)
        return fmt::format("change it there: a macro would also rename the {} of {}", row.old_name,
                           namesake->text());
    if (!is_field) {
        if (const std::optional<Place> successor = own_declaration(unit, row.new_name))
            return fmt::format("change it there, and remove the {} of {}", row.new_name, successor->text());
    }
    if (const std::optional<Place> test = macro_test(unit, row.old_name))
        return fmt::format("change it there: a macro would also change the test at {}", test->text());
    // The old intrinsics have everyday names.
    if (row.is_device_code) {
        if (const std::optional<ForgottenName> own =
                ForgottenNames(unit, evidence).find_for_device(row.old_name))
            return fmt::format("change it there, unless you mean the {} of {}: then include that file",
                               row.old_name, own->place.text());
    }
    if (!row.header.empty()) {
        const std::string header = Header::shipped(row.header).name;
        if (const auto objection = objection_to_forcing(header, unit, evidence.context.system))
            return fmt::format("change it there, and include {}: {}", header, *objection);
    }
    return std::nullopt;
}

Finding rename_by_macro(const CompileEvidence& evidence, const RenamedName& row, const Diagnostic& error) {
    const auto refuse = [&](const std::string& advice) {
        return Finding{
            Verdict::refusal,
            Topic::renamed_name,
            fmt::format("{}: CUDA has replaced {} with {}", error.place(), row.old_name, row.new_name),
            {advice}};
    };
    const TranslationUnit* unit = evidence.unit_of(error);
    if (!unit || !unit->is_complete)
        return refuse("change it there");
    if (const std::optional<std::string> objection = objection_to_macro(row, *unit, evidence))
        return refuse(*objection);
    Finding finding{
        .verdict = Verdict::repair,
        .topic = Topic::renamed_name,
        .headline = fmt::format("replaced {} with {}", row.old_name, row.new_name),
        .reasons = {error.place() + " uses a name that this toolkit has removed"},
        .lasting = renaming_edits(row, *unit, evidence.context),
        .plan = {.fixes = {DefineMacro{row.old_name, row.new_name}}, .only_source = unit->source()}};
    if (!row.header.empty())
        keep_old_values(finding, row, *unit, evidence.context);
    return finding;
}

} // namespace

Findings rename_removed_names(const CompileEvidence& evidence) {
    Findings findings;
    Strings renamed;
    for (const Diagnostic& error : evidence.errors) {
        if (error.unknown_name.empty() || is_in(error.unknown_name, renamed))
            continue;
        const std::optional<RenamedName> row = exact_successor(error, evidence);
        if (!row)
            continue;
        renamed.push_back(row->old_name);
        Finding finding = rename_by_macro(evidence, *row, error);
        finding.errors = evidence.errors_where(
            [&](const Diagnostic& other) { return other.unknown_name == row->old_name; });
        findings.push_back(finding);
    }
    return findings;
}

} // namespace cudacc
