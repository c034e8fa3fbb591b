// A name that two objects define.
#include "repair/explain/wording.h"
#include "repair/link_evidence.h"

namespace cudacc {

Findings explain_duplicates(const LinkEvidence& evidence) {
    const LinkModel& link = evidence.link;
    Strings lines;
    bool all_variables = true;
    bool all_in_c = true;
    for (const auto& [symbol, first, second] : link.resolution().duplicates) {
        if (contains(symbol.name, "__device_stub_"))
            continue;
        lines.push_back(fmt::format("{} is defined in both {} and {}", demangled(symbol.name),
                                    place_in(link, *first, symbol.name),
                                    place_in(link, *second, symbol.name)));
        all_variables &= symbol.kind == SymbolKind::variable;
        all_in_c &= kind_of_input(first->object->source_name()) == InputKind::c ||
                    kind_of_input(second->object->source_name()) == InputKind::c;
    }
    if (lines.empty())
        return {};
    lines = shortened(lines);
    if (all_variables && all_in_c)
        lines.emplace_back(
            "declare it extern in the header and define it in one file; gcc before 10 merged such "
            "variables, as -fcommon still does");
    else if (all_variables)
        lines.emplace_back(
            "if it is one variable, declare it extern in the header and define it in one file, since "
            "static would split it; otherwise rename one");
    else
        lines.emplace_back("keeping either would change the other's results: rename one or make it static; a "
                           "definition in a header needs inline");
    return {{Verdict::refusal, Topic::multiple_definition, "a name is defined more than once", lines}};
}

} // namespace cudacc
