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

Effect effect_of_repairs(const Call& call, Status status) {
    if (call.settings.dry_run || call.settings.mode == Mode::explain)
        return Effect::proposed;
    return status.ok() ? Effect::applied : Effect::tried;
}

ReportEntry entry_for(const Finding& finding, const Call& call, Effect effect, const Words& fixed) {
    const CommandLine& command = call.command;
    const Plan& plan = finding.plan;
    return {.finding = finding,
            .effect = effect,
            .permanent = how_to_make_permanent(finding, command.dialect),
            .flags = added_words(plan, command.dialect),
            .flags_end_link = finding.permanent.empty() && plan.steps.empty() && !plan.needs_compiler(),
            .folder = working_folder(),
            .output = command.links() || command.has(Option::output) ? command.output() : "",
            .command = call.typed(command),
            .fixed_commands = fixed};
}

// A report that cannot be written must not fail the build.
bool try_to_report(const std::string& path, const std::vector<ReportEntry>& entries) {
    try {
        if (!path.empty() && !entries.empty())
            append_to_report(path, entries);
        return !path.empty();
    } catch (const Error& error) {
        say(error.what());
        return false;
    }
}

} // namespace

void announce(const Call& call, const Outcome& outcome) {
    const bool is_dry = call.settings.dry_run;
    if (outcome.findings.empty() && !is_dry)
        return;
    const Findings findings = with_lasting_names(outcome.findings, outcome.scratch, call.command.output());
    const Words fixed = fixed_commands(call, findings);
    const Effect effect = effect_of_repairs(call, outcome.status);
    const std::vector<ReportEntry> entries =
        mapped(findings, [&](const Finding& finding) { return entry_for(finding, call, effect, fixed); });
    std::vector<ReportEntry> reported = entries;
    std::erase_if(reported,
                  [](const ReportEntry& entry) { return entry.finding.verdict == Verdict::warning; });

    try_to_report(call.settings.report, reported);
    // Under wrap, a repair that worked is told once, in the summary.
    const bool summary_follows = try_to_report(variable(k_wrap_log_variable), reported);
    for (const ReportEntry& entry : entries)
        if (!summary_follows || !entry.finding.is_repair() || effect == Effect::tried)
            tell(entry);
    if (is_dry && (outcome.status.ok() || call.settings.mode == Mode::explain))
        print(join(fixed, "\n") + "\n");
}

} // namespace cudacc
