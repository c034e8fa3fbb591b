#include "driver/admission.h"

#include <functional>

namespace cudacc {

Findings admit(Findings findings, const Settings& settings, const Findings& earlier, Verdict when_declined) {
    std::erase_if(findings, [&](const Finding& finding) {
        const auto is_same = [&](const Finding& other) {
            return other.headline == finding.headline && other.evidence == finding.evidence;
        };
        const auto has_same_options = [&](const Finding& other) {
            return finding.plan.needs_compiler() && other.headline == finding.headline;
        };
        return finding.is_repair() &&
               (std::ranges::any_of(earlier, is_same) || std::ranges::any_of(earlier, has_same_options));
    });
    for (Finding& finding : findings) {
        if (!finding.is_repair())
            continue;
        const bool is_off = !settings.allows(finding.name);
        if (!is_off && (settings.mode != Mode::strict || finding.assumption.empty()))
            continue;
        finding.verdict = when_declined;
        finding.headline = cat(is_off ? cat("the repair '", finding.name, "' is switched off")
                                      : "strict mode takes no assumption",
                               "; it would have ", finding.headline);
        finding.plan = {};
    }
    return findings;
}

Findings take_repairs(Findings& findings) {
    Findings repairs;
    std::ranges::copy_if(findings, std::back_inserter(repairs), &Finding::is_repair);
    std::erase_if(findings, std::mem_fn(&Finding::is_repair));
    return repairs;
}

} // namespace cudacc
