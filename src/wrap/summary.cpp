#include "wrap/summary.h"

#include "report/announce.h"
#include "report/report.h"
#include "util/console.h"
#include "util/files.h"
#include "util/quoting.h"
#include "util/secrets.h"

#include <set>

namespace cudacc {
namespace {

constexpr size_t k_few_commands = 10;
constexpr size_t k_short_command = 120;
constexpr size_t k_longest_part = 200;

// A title starts with the place to edit, which the reason need not repeat.
std::string reason_after(const std::string& title, const std::string& reason) {
    const std::string place = title.substr(0, title.find(": "));
    if (reason.starts_with(place + " "))
        return "this line" + reason.substr(place.size());
    return reason;
}

Strings lines_for(const WrappedBuild& build, const RepairEntry& entry, Purpose purpose, bool is_silent) {
    const Placement& placement = *entry.first;
    const bool is_lacking = purpose == Purpose::patch && placement.obstacle;
    const bool is_unchecked = purpose == Purpose::patch && entry.why_unchecked;
    const Strings& reasons = placement.repair->reasons;
    if (is_silent && !is_lacking && !is_unchecked)
        return {};
    Strings details;
    for (const std::string& assumption : entry.assumptions)
        if (purpose == Purpose::patch || assumption != placement.repair->lasting_assumption)
            details.push_back("this assumes that " + assumption);
    details = shortened(details, 3);
    if (is_lacking)
        details.push_back("this is not in the patch: " + *placement.obstacle);
    else if (is_unchecked)
        details.push_back("this edit is not checked: " + *entry.why_unchecked);
    else if (purpose == Purpose::patch && !placement.checked_with.empty())
        details.push_back("checked with " + placement.checked_with);
    const size_t most_instructions = is_lacking ? 20 : 3;
    if (is_lacking || purpose == Purpose::advice)
        append(details, shortened(build.instructions_for(placement, placement.obstacle.has_value()),
                                  most_instructions));
    std::string title = cut_to(k_longest_part, build.title_of(entry));
    if (!reasons.empty())
        title += "; " + cut_to(k_longest_part, reason_after(title, reasons[0]));
    Strings lines{title + tag_of(placement.repair->topic)};
    for (const std::string& line : details)
        lines.push_back("  " + line);
    return lines;
}

// The setting `quiet` hides a repair only if no call made it under an assumption.
bool is_left_unsaid(const WrappedBuild& build, const RepairEntry& entry, const Settings& settings) {
    const Placement& first = *entry.first;
    const auto assumes = [&](const Placement& other) {
        return other.repair->assumption && other.headline == first.headline;
    };
    return is_silenced(*first.repair, settings) && !first.call->is_proposal &&
           std::ranges::none_of(build.placements, assumes);
}

void repeat_refusals(const WrappedBuild& build) {
    std::set<std::string> told;
    for (const Finding& finding : build.remarks())
        if (finding.verdict == Verdict::refusal && told.insert(finding.headline).second)
            print_error(as_text({finding}));
}

// Calls are recorded as they end, so the commands can run in this order.
Strings fixed_commands_of(const RecordedCalls& calls) {
    Strings lines;
    for (const RecordedCall& call : calls) {
        const std::string line = join(call.fixed_commands, " && ");
        if (line.empty() || (!call.succeeded && !call.is_proposal))
            continue;
        if (same_file(call.folder, "."))
            lines.push_back(line);
        else
            lines.push_back(fmt::format("(cd {} && {})", shell_word(relative_path(call.folder, ".")), line));
    }
    return lines;
}

std::string heading_of_commands(const RecordedCalls& calls) {
    for (const RecordedCall& call : calls)
        for (const Finding& finding : call.findings)
            if (finding.plan.has<ReplaceSpan>())
                return "cudacc: once the sources are edited, these are the fixed commands:\n";
    return "cudacc: the fixed commands:\n";
}

} // namespace

void summarise(const WrappedBuild& build, const Settings& settings, Purpose purpose, Commands commands) {
    Strings lines;
    for (const RepairEntry& entry : build.entries())
        append(lines, lines_for(build, entry, purpose, is_left_unsaid(build, entry, settings)));
    print_error(with_prefix("cudacc: ", lines));
    if (build.result == Result::failed)
        repeat_refusals(build);

    const Strings fixed = fixed_commands_of(build.calls);
    const bool gives_advice = purpose == Purpose::advice && !lines.empty();
    const bool are_few =
        fixed.size() <= k_few_commands &&
        std::ranges::all_of(fixed, [](const std::string& line) { return line.size() <= k_short_command; });
    const bool lists_commands = commands == Commands::all || (gives_advice && are_few && !settings.quiet);
    if (lists_commands && !fixed.empty())
        print_error(heading_of_commands(build.calls) + with_prefix("cudacc:   ", fixed));
    if (lists_commands && contains(without_secrets(join(fixed)), "***"))
        say("*** stands for a value that may be secret: write it in its place before you run the command");
    if (!gives_advice)
        return;
    std::string hint = "on a clean build, wrap --patch FILE writes the edits as a patch";
    if (!lists_commands && !fixed.empty())
        hint += ", and --all-commands lists the fixed commands";
    say(hint);
}

} // namespace cudacc
