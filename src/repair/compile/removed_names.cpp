// Names that CUDA has removed. One with a successor of the same meaning is renamed by a macro,
// unless that would also catch a name of the user's. The rest need an edit.
#include "config/knowledge.h"
#include "repair/compile/evidence.h"
#include "repair/repairs.h"
#include "util/pattern.h"

#include <map>

namespace cudacc {
namespace {

// "texture" is also an everyday word: it is CUDA's only where a template or a type is expected.
bool is_cudas(const RemovedName& row, const Diagnostic& error) {
    const std::string& name = error.unknown_name;
    const bool is_distinct =
        !row.owner.empty() || name.starts_with("cu") || name.starts_with("__") || name.ends_with("Reference");
    return error.owner == row.owner && matches_any(row.names, name) &&
           (is_distinct || contains(error.message, "template") || contains(error.message, "name a type"));
}

Finding rename(CompileEvidence& evidence, const RenamedName& row, const Diagnostic& error) {
    const bool is_field = !row.owner.empty();
    const auto refuse = [&](const std::string& advice) {
        return Finding{Verdict::refusal,
                       "renamed-name",
                       cat(error.place(), ": CUDA has replaced ", row.old_name, " with ", row.new_name),
                       {advice}};
    };
    const Sources& sources = evidence.sources();
    if (const auto place =
            is_field ? sources.use_beyond_field(row.old_name) : sources.own_declaration(row.old_name))
        return refuse(cat("change it there: a macro would also rename the ", row.old_name, " of ", *place));
    if (const auto place = is_field ? std::nullopt : sources.own_declaration(row.new_name))
        return refuse(cat("change it there, and remove the ", row.new_name, " of ", *place));
    return {.verdict = Verdict::repair,
            .name = "renamed-name",
            .headline = cat("read ", row.old_name, " as ", row.new_name),
            .evidence = {cat(error.place(), " uses it, and this toolkit no longer has it")},
            .assumption = row.assumption,
            .plan = {.options = {cat("-D", row.old_name, "=", row.new_name)}}};
}

} // namespace

Findings rename_removed_names(CompileEvidence& evidence) {
    Findings findings;
    Words seen;
    std::map<std::string, Words> places_by_advice;
    for (const Diagnostic& error : evidence.errors) {
        if (error.unknown_name.empty())
            continue;
        for (const RenamedName& row : drift_tables().renamed) {
            if (row.old_name == error.unknown_name && row.owner == error.owner &&
                !is_in(row.old_name, seen)) {
                seen.push_back(row.old_name);
                findings.push_back(rename(evidence, row, error));
            }
        }
        for (const RemovedName& row : drift_tables().removed)
            if (is_cudas(row, error))
                add_once(places_by_advice[replace_all(row.advice, "{}", error.unknown_name)],
                         cat(error.place(), ": ", error.unknown_name));
    }
    for (const auto& [advice, places] : places_by_advice) {
        findings.push_back({Verdict::refusal, "removed-name",
                            "the source uses what CUDA has removed, and needs an edit",
                            shortened(places, 5)});
        findings.back().evidence.push_back(advice);
    }
    return findings;
}

} // namespace cudacc
