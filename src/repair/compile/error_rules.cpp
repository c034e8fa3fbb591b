// The errors that config/drift.toml knows by their text.
#include "config/installation.h"
#include "config/knowledge.h"
#include "repair/compile/evidence.h"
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
    const bool keeps_extensions = typed.starts_with("gnu") && command.dialect != Dialect::nvcc;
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
    plan.options = {cat(keeps_extensions ? "-std=gnu" : "-std=c", standard.substr(1))};
    return plan;
}

std::optional<Finding> repair(CompileEvidence& evidence, const ErrorRule& rule, const std::string& subject) {
    // Who names a standard has asked for its rules.
    if (!rule.host_options.empty() && evidence.command.has(Option::standard))
        return std::nullopt;
    if (!rule.unless_source_defines.empty() && evidence.sources().defines_any({rule.unless_source_defines}))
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
                    .evidence = {replace_all(rule.cause, "{}", subject)},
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

// Takes the errors that fit the rule out of the list. Their places are gathered by the rule's subject.
std::map<std::string, Words> take_fitting(CompileEvidence& evidence, const ErrorRule& rule,
                                          std::vector<Diagnostic>& errors) {
    const Regex expression(rule.error);
    std::map<std::string, Words> places_by_subject;
    std::erase_if(errors, [&](const Diagnostic& error) {
        const auto groups = expression.search(error.message + (rule.header.empty() ? "" : error.notes));
        if (!groups)
            return false;
        const std::string subject = groups->size() > 1 ? (*groups)[1] : "";
        Words& places = places_by_subject[subject];
        for (const std::string& place :
             error.file.empty() ? places_in_source(evidence, subject) : Words{error.place()})
            add_once(places, place);
        return true;
    });
    return places_by_subject;
}

Finding ask_for_edit(const ErrorRule& rule, const std::string& subject, const Words& places) {
    return {Verdict::refusal, "needs-edit",
            cat(some_of(places), places.empty() ? "" : ": ", replace_all(rule.advice, "{}", subject))};
}

} // namespace

Findings apply_error_rules(CompileEvidence& evidence) {
    Findings findings;
    if (evidence.errors.empty())
        return findings;
    std::vector<Diagnostic> unexplained = evidence.errors;
    for (const ErrorRule& rule : drift_tables().rules) {
        const std::map<std::string, Words> places_by_subject = take_fitting(evidence, rule, unexplained);
        const bool is_second_standard =
            !rule.standard.empty() && is_in(rule.repair, findings, &Finding::name);
        if (places_by_subject.empty() || is_second_standard ||
            (rule.since && leading_number(evidence.toolkit.version()) < rule.since))
            continue;
        if (rule.repair.empty()) {
            for (const auto& [subject, places] : places_by_subject)
                findings.push_back(ask_for_edit(rule, subject, places));
        } else if (const auto finding = repair(evidence, rule, places_by_subject.begin()->first)) {
            findings.push_back(*finding);
        }
    }
    return findings;
}

} // namespace cudacc
