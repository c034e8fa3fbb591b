// The errors that config/drift.toml knows by their text.
#include "config/installation.h"
#include "config/knowledge.h"
#include "repair/compile_evidence.h"
#include "repair/repairs.h"
#include "util/pattern.h"
#include "util/quoting.h"

#include <map>

namespace cudacc {
namespace {

int year_of(std::string_view standard) {
    const int digits = leading_number(standard.substr(standard.find("++") + 2));
    return digits == 98 ? 0 : digits;
}

// The standard may also stand in -Xcompiler. A newer one is never taken back, so two rules cannot take turns.
std::optional<Plan> with_standard(const CommandLine& command, const std::string& standard) {
    Plan plan;
    const std::string typed = command.value(Option::standard);
    if (contains(typed, "++") && year_of(typed) >= year_of(standard))
        return std::nullopt;
    const std::string option =
        cat("-std=", typed.starts_with("gnu") && command.dialect != Dialect::nvcc ? "gnu" + standard.substr(1)
                                                                                  : standard);
    for (const Argument& argument : command.arguments) {
        if (argument.option == Option::standard && contains(argument.value, "++"))
            plan.replacements.push_back({argument.option, argument.value, {}});
        const auto passed = argument.option == Option::host_options
                                ? Regex("-std=(c|gnu)(\\+\\+[0-9a-z]+)").search(argument.value)
                                : std::nullopt;
        if (passed)
            plan.replacements.push_back(
                {argument.option,
                 argument.value,
                 {"-Xcompiler", replace_all(argument.value, (*passed)[2], standard.substr(1))}});
    }
    plan.options = {option};
    return plan;
}

std::optional<Finding> repair(CompileEvidence& evidence, const ErrorRule& rule, const std::string& cause) {
    // Who names a standard has asked for its rules.
    if (!rule.host_options.empty() && evidence.command.has(Option::standard))
        return std::nullopt;
    if (!rule.unless_source_has.empty() && evidence.sources().mentions(rule.unless_source_has))
        return std::nullopt;
    std::optional<Plan> plan = rule.standard.empty()
                                   ? Plan{.options = rule.options, .host_options = rule.host_options}
                                   : with_standard(evidence.command, rule.standard);
    if (!plan)
        return std::nullopt;
    if (!rule.header.empty())
        append(plan->options, {"-include", installed_file("compat/" + rule.header)});
    Finding finding{.verdict = Verdict::repair,
                    .name = rule.repair,
                    .headline = "added " + shell_command(added_words(*plan, evidence.command.dialect)),
                    .evidence = {cause},
                    .plan = *plan};
    if (!plan->replacements.empty()) {
        finding.headline = "raised the standard to " + rule.standard;
        finding.permanent = cat("write ", plan->options[0], " in place of the older one");
    }
    return finding;
}

// ptxas names a line of its own input, so the source is searched.
Words places_in_source(CompileEvidence& evidence, const std::string& instruction) {
    const std::map<std::string, Words> functions{
        {"vote", {"__any", "__all", "__ballot"}},
        {"shfl", {"__shfl", "__shfl_up", "__shfl_down", "__shfl_xor"}}};
    return functions.contains(instruction) ? evidence.sources().places_of(functions.at(instruction))
                                           : Words{};
}

} // namespace

Findings apply_error_rules(CompileEvidence& evidence) {
    Findings findings;
    if (evidence.errors.empty())
        return findings;
    std::vector<bool> explained(evidence.errors.size());
    for (const ErrorRule& rule : drift_tables().rules) {
        const Regex expression(rule.error);
        std::map<std::string, Words> places_by_subject;
        for (size_t i = 0; i < evidence.errors.size(); i++) {
            const Diagnostic& error = evidence.errors[i];
            const auto groups =
                explained[i] ? std::nullopt
                             : expression.search(error.message + (rule.header.empty() ? "" : error.notes));
            if (!groups)
                continue;
            explained[i] = true;
            const std::string subject = groups->size() > 1 ? (*groups)[1] : "";
            for (const std::string& place :
                 error.file.empty() ? places_in_source(evidence, subject) : Words{error.place()})
                add_once(places_by_subject[subject], place);
            places_by_subject.try_emplace(subject);
        }
        if (places_by_subject.empty() ||
            (rule.since && leading_number(evidence.toolkit.version()) < rule.since))
            continue;
        if (rule.repair.empty()) {
            for (const auto& [subject, places] : places_by_subject)
                findings.push_back({Verdict::refusal, "needs-edit",
                                    cat(some_of(places), places.empty() ? "" : ": ",
                                        replace_all(rule.advice, "{}", subject))});
        } else if (auto finding = repair(evidence, rule,
                                         replace_all(rule.cause, "{}", places_by_subject.begin()->first))) {
            if (std::ranges::find(findings, "language-standard", &Finding::name) == findings.end() ||
                rule.standard.empty())
                findings.push_back(*finding);
        }
    }
    return findings;
}

} // namespace cudacc
