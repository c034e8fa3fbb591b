// Old code often got a header by way of another, which no longer includes it.
#include "config/knowledge.h"
#include "repair/compile/evidence.h"
#include "repair/repairs.h"
#include "util/files.h"

namespace cudacc {

Findings add_missing_includes(CompileEvidence& evidence) {
    Findings findings;
    const auto is_c = [](const std::string& source) { return kind_of_input(source) == InputKind::c; };
    for (const Diagnostic& error : evidence.errors) {
        if (error.unknown_name.empty())
            continue;
        // Thrust's namespace has its version in an inner one.
        const std::string owner = error.owner.substr(0, error.owner.find("::"));
        const std::string name = owner.empty() ? error.unknown_name : cat(owner, "::", error.unknown_name);
        for (const auto& [header, names] : drift_tables().declared_in) {
            const std::string headline = "added -include " + header;
            if (!is_in(name, names) || is_in(headline, findings, &Finding::headline))
                continue;
            // A forced header reaches every source of the command, and comes before their own macros.
            if ((!owner.empty() && std::ranges::any_of(evidence.command.sources(), is_c)) ||
                (owner.empty() && evidence.sources().own_declaration(name)) ||
                evidence.sources().defines_any(drift_tables().header_switches))
                continue;
            findings.push_back(
                {.verdict = Verdict::repair,
                 .name = "missing-include",
                 .headline = headline,
                 .evidence = {cat(error.place(), " uses ", name, " without including its header")},
                 .permanent = cat("write #include <", header, "> in ", error.file),
                 .plan = {.options = {"-include", header}}});
        }
    }
    return findings;
}

} // namespace cudacc
