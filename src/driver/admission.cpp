#include "driver/admission.h"

namespace cudacc {
namespace {

// The compiler's error may move to another line, but the same options would not mend it this time either.
bool was_tried(const Finding& repair, const Findings& earlier) {
    return std::ranges::any_of(earlier, [&](const Finding& other) {
        return other.headline == repair.headline &&
               (repair.plan.needs_compiler() || other.evidence == repair.evidence);
    });
}

std::string objection_to(const Finding& repair, const Settings& settings) {
    if (!settings.allows(repair.name))
        return cat("the repair '", repair.name, "' is switched off");
    return settings.mode == Mode::strict && !repair.assumption.empty() ? "strict mode takes no assumption"
                                                                       : "";
}

} // namespace

Findings admit(Findings findings, const Settings& settings, const Findings& earlier, Verdict when_declined) {
    std::erase_if(findings,
                  [&](const Finding& finding) { return finding.is_repair() && was_tried(finding, earlier); });
    for (Finding& finding : findings) {
        const std::string objection = finding.is_repair() ? objection_to(finding, settings) : "";
        if (objection.empty())
            continue;
        finding.verdict = when_declined;
        finding.headline = cat(objection, "; it would have ", finding.headline);
        finding.plan = {};
    }
    return findings;
}

} // namespace cudacc
