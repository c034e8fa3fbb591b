// What CUDA has removed and a header of wrappers/compat brings back: texture references, old cuSPARSE
// calls, the old SDK. config/ says which error calls for which header.
#include "repair/compile_evidence.h"
#include "repair/headers/forced_headers.h"
#include "repair/headers/forgotten_names.h"
#include "repair/headers/project_headers.h"
#include "repair/old_api/old_code.h"
#include "settings/installation.h"
#include "tables/headers.h"
#include "tables/removed_names.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

Findings force_header(const CompileEvidence& evidence, const CompatHeader& row, const Diagnostic& error) {
    const TranslationUnit* unit = evidence.unit_of(error);
    if (!unit || (row.is_device_code && unit->compilation.kind() != InputKind::cuda))
        return {};
    // These are everyday names, and the project may mean a function that is declared further down.
    if (row.is_device_code && own_declaration(*unit, error.unknown_name))
        return {};
    System& system = evidence.context.system;
    if (row.last_toolkit && leading_number(evidence.toolkit.version(system)) > row.last_toolkit)
        return {};

    const Header header = Header::shipped(row.header);
    const std::string problem =
        fmt::format("{} uses {}, which this toolkit no longer has", error.place(), error.unknown_name);
    const auto refuse = [&](const std::string& advice) {
        return Findings{{Verdict::refusal, row.topic, problem, {advice}}};
    };
    if (row.is_device_code) {
        if (const auto own = ForgottenNames(*unit, evidence).find_for_device(error.unknown_name))
            return refuse(fmt::format("if you mean the one of {}, include that file; else include {}",
                                      own->place.text(), header.name));
    }
    if (const auto objection = objection_to_forcing(header.name, *unit, system))
        return refuse(fmt::format("include {} there: {}", header.name, *objection));
    return {{.verdict = Verdict::repair,
             .topic = row.topic,
             .headline = fmt::format("brought back {}", row.what),
             .reasons = {problem},
             .plan = {.fixes = {ForceHeader{header}}, .only_source = unit->source()},
             .errors = evidence.errors_where(
                 [&](const Diagnostic& other) { return names_removed(other, row.names, ""); })}};
}

Findings add_folder(const CompileEvidence& evidence, const CompatFolder& row, const Diagnostic& error) {
    const std::string header = installed_file(fmt::format("compat/{}/{}", row.folder, error.missing_header));
    const std::string folder = header.substr(0, header.size() - error.missing_header.size() - 1);
    const TranslationUnit* unit = evidence.unit_of(error);
    System& system = evidence.context.system;
    const auto is_shipped_copy = [&](const std::string& copy) {
        return system.read_or_empty(copy).bytes == system.read_or_empty(header).bytes;
    };
    if (!unit || !std::ranges::all_of(copies_in_project(error, evidence), is_shipped_copy))
        return {};
    return {
        {.verdict = Verdict::repair,
         .topic = row.topic,
         .headline = "supplied " + row.what,
         .reasons = {fmt::format("{} includes {}, which {}", error.place(), error.missing_header, row.cause)},
         .plan = {.fixes = {AddHeaderFolder{folder, AddHeaderFolder::system}}, .only_source = unit->source()},
         .errors = {error.number},
         .is_in_baseline = true}};
}

} // namespace

Findings add_compat_headers(const CompileEvidence& evidence) {
    Findings findings;
    if (evidence.errors.empty())
        return findings;
    for (const CompatHeader& row : removed_name_tables().compat_headers) {
        const Diagnostic* error = find_first(
            evidence.errors, [&](const Diagnostic& other) { return names_removed(other, row.names, ""); });
        if (error)
            append(findings, force_header(evidence, row, *error));
    }
    for (const CompatFolder& row : header_tables().compat_folders) {
        const Diagnostic* error = find_first(evidence.errors, [&](const Diagnostic& other) {
            return is_in(other.missing_header, row.headers) &&
                   (row.included_by.empty() || matches_any(row.included_by, file_name(other.file)));
        });
        if (error)
            append(findings, add_folder(evidence, row, *error));
    }
    return findings;
}

} // namespace cudacc
