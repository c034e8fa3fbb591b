// Failures that lie in the inputs themselves: a damaged file, or one name defined twice.
#include "repair/link/evidence.h"
#include "repair/repairs.h"
#include "symbols/names.h"

namespace cudacc {
namespace {

Findings explain_duplicates(LinkEvidence& evidence) {
    Words lines;
    bool all_c_variables = true;
    for (const auto& [symbol, first, second] : evidence.resolution().duplicates) {
        if (contains(symbol.name, "__device_stub_"))
            continue;
        lines.push_back(cat(demangled(symbol.name), " is defined in both ", evidence.name_of(*first), " and ",
                            evidence.name_of(*second)));
        all_c_variables &= symbol.kind == SymbolKind::variable &&
                           kind_of_input(first->object->source_name()) == InputKind::c;
    }
    if (lines.empty())
        return {};
    lines = shortened(lines);
    lines.emplace_back(all_c_variables ? "declare it extern in the header and define it in one file; gcc "
                                         "before 10 merged such variables, as -fcommon still does"
                                       : "keeping either would change the other's results: rename one or "
                                         "make it static; a definition in a header needs inline");
    return {{Verdict::refusal, "multiple-definition", "a name is defined more than once", lines}};
}

} // namespace

Findings explain_bad_inputs(LinkEvidence& evidence) {
    Findings findings;
    const auto refuse = [&](const Binary& file, const std::string& reason) {
        findings.push_back(
            {Verdict::refusal, "bad-input", cat("cannot use ", evidence.name_of(file), ": ", reason)});
    };
    for (const Binary* file : evidence.resolution().damaged)
        refuse(*file, file->damage.empty() ? "linker scripts are nested too deeply" : file->damage);
    for (const Binary* file : evidence.resolution().objects)
        if (!file->machine.fits(evidence.search.machine()))
            refuse(*file, cat("it is for another machine (", file->machine.multiarch(), ")"));
    for (const NamedLibrary& library : evidence.resolution().libraries)
        if (const auto& archive = library.file->archive;
            archive && archive->index().empty() && !archive->members().empty() && !evidence.needs().empty() &&
            evidence.is_users_own(*library.file))
            refuse(*library.file, "it has no index; run ranlib on it");
    // What a file that cannot be read would have defined is not missing.
    if (!findings.empty())
        evidence.settle_all();
    append(findings, explain_duplicates(evidence));
    return findings;
}

} // namespace cudacc
