// C code may call a function that is not declared, so a name that CUDA has removed gets past the
// compiler with a warning and turns up at the link.
#include "repair/link/forwarding.h"
#include "repair/link/providers.h"
#include "repair/repairs.h"

namespace cudacc {

Findings bridge_renamed_calls(LinkEvidence& evidence) {
    Finding finding{Verdict::repair, "renamed-name"};
    std::vector<Forward> jumps;
    std::vector<const Need*> bridged;
    Words pairs;
    for (const Need* need : evidence.needs()) {
        const auto& renamed = drift_tables().renamed;
        const auto row = std::ranges::find(renamed, need->name.text, &RenamedName::old_name);
        if (row == renamed.end() || !row->is_function || !need->from_object || !can_write_jumps(evidence) ||
            Providers(evidence).forgotten_object(*need))
            continue;
        jumps.push_back({row->old_name, row->new_name});
        bridged.push_back(need);
        pairs.push_back(cat(row->old_name, " to ", row->new_name));
    }
    if (jumps.empty())
        return {};
    add_jumps(finding.plan, evidence, jumps);
    finding.headline = "forwarded " + some_of(pairs, 6);
    finding.evidence = shortened(evidence.who_needs(bridged), 3);
    finding.evidence.emplace_back("the toolkit has dropped the old name; the new one means the same");
    finding.permanent = "call the new name in the source";
    return {finding};
}

} // namespace cudacc
