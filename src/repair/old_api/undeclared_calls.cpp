// C may call a function that is not declared, so a source that binds a texture or calls old cuSPARSE
// compiles with a warning, and only the link fails. It needs the same header as a C++ source would.
#include "repair/explain/project_files.h"
#include "repair/explain/wording.h"
#include "repair/headers/forced_headers.h"
#include "repair/recompile/link_recompiling.h"
#include "tables/removed_names.h"
#include "util/pattern.h"

namespace cudacc {

Findings declare_removed_calls(const LinkEvidence& evidence) {
    const LinkModel& link = evidence.link;
    if (evidence.needs.empty())
        return {};
    const ProjectFiles project(link, evidence.needs);
    for (const CompatHeader& row : removed_name_tables().compat_headers) {
        const Needs calls = filtered(evidence.needs, [&](const Need* need) {
            return need->from_object && need->name.text.starts_with("cu") &&
                   matches_any(row.names, need->name.text) && project.defining(*need).empty();
        });
        if (calls.empty())
            continue;
        const Header header = Header::shipped(row.header);
        std::vector<const Binary*> callers;
        for (const Need* need : calls)
            for (const Binary* user : need->users)
                add_once(callers, user);
        const auto can_take_header = [&](const Binary* caller) {
            const Origin* origin = link.origins.reproducible(*caller);
            return origin && !objection_to_forcing(header.name, link.origins.unit(*origin), link.system());
        };
        if (!std::ranges::all_of(callers, can_take_header))
            continue;
        Finding finding = recompile_in_link(evidence, row.topic, callers, {ForceHeader{header}},
                                            who_needs(link, calls), Reach::these_objects);
        finding.symbols = symbols_of(calls);
        return {finding};
    }
    return {};
}

} // namespace cudacc
