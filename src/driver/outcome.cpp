#include "driver/outcome.h"

#include "driver/report.h"
#include "util/console.h"
#include "util/error.h"
#include "util/files.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

// For plain tools, a generated file gets a lasting name beside the output: app.bridge.o.
Findings with_lasting_names(Findings findings, const std::string& scratch, const std::string& output) {
    const auto rename = [&](std::string& word) {
        if (!scratch.empty() && word.starts_with(scratch + "/"))
            word = cat(output.starts_with('-') ? "./" : "", output, ".", file_name(word));
    };
    for (Finding& finding : findings) {
        std::ranges::for_each(finding.plan.objects, rename);
        for (Replacement& replacement : finding.plan.replacements)
            std::ranges::for_each(replacement.with, rename);
        for (Step& step : finding.plan.steps) {
            std::ranges::for_each(step.command, rename);
            rename(step.source_path);
        }
    }
    return findings;
}

Words fixed_commands(const Call& call, const Findings& findings) {
    Words lines;
    CommandLine command = call.command;
    for (const Finding& finding : findings) {
        append(lines, step_commands(finding.plan));
        apply(finding.plan, command);
    }
    lines.push_back(shell_command(call.typed(command)));
    return lines;
}

std::string how_to_make_permanent(const Finding& finding, Dialect dialect) {
    if (!finding.is_repair() || !finding.permanent.empty())
        return finding.permanent;
    const std::string addition = cat("add ", shell_command(added_words(finding.plan, dialect)));
    if (!finding.plan.steps.empty())
        return cat("run ", join(step_commands(finding.plan), "; "), ", and ", addition,
                   " to the link, before the libraries");
    return cat(addition,
               finding.plan.needs_compiler() ? " to the command" : " at the end of the link command",
               finding.plan.replacements.empty() ? "" : ", in place of the earlier mention");
}

} // namespace

void announce(const Call& call, const Outcome& outcome) {
    const bool is_dry = call.settings.dry_run;
    if (outcome.findings.empty() && !is_dry)
        return;
    const Findings findings = with_lasting_names(outcome.findings, outcome.scratch, call.command.output());
    const Words fixed = fixed_commands(call, findings);
    const std::string wrap_log = variable(k_wrap_log_variable);
    std::vector<ReportEntry> entries;
    for (const Finding& finding : findings) {
        const Effect effect = is_dry || call.settings.mode == Mode::explain ? Effect::proposed
                              : outcome.status.ok()                         ? Effect::applied
                                                                            : Effect::tried;
        const ReportEntry entry{
            finding,
            effect,
            how_to_make_permanent(finding, call.command.dialect),
            added_words(finding.plan, call.command.dialect),
            working_folder(),
            call.command.links() || call.command.has(Option::output) ? call.command.output() : "",
            call.typed(call.command),
            fixed};
        // Under wrap, a repair that worked is told once, in the summary.
        if (wrap_log.empty() || !finding.is_repair() || effect == Effect::tried)
            tell(entry);
        if (finding.verdict != Verdict::warning)
            entries.push_back(entry);
    }
    if (is_dry && (outcome.status.ok() || call.settings.mode == Mode::explain))
        print(join(fixed, "\n") + "\n");
    for (const std::string& path : {call.settings.report, wrap_log}) {
        try {
            if (!path.empty() && !entries.empty())
                append_to_report(path, entries);
        } catch (const Error& error) {
            say(error.what());
            if (path == wrap_log)
                std::ranges::for_each(entries, [](const ReportEntry& entry) { tell(entry); });
        }
    }
}

} // namespace cudacc
