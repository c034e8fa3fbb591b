// The errors that config/errors.toml knows by their text.
#include "repair/compile_evidence.h"
#include "repair/headers/forced_headers.h"
#include "source/name_uses.h"
#include "source/structure.h"
#include "tables/errors.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

using ErrorsBySubject = std::map<std::string, std::vector<Diagnostic>>;

bool defines(const CommandLine& command, const std::string& macro) {
    return std::ranges::any_of(command.values(Option::define), [&](const std::string& value) {
        return value.substr(0, value.find('=')) == macro;
    });
}

// "DeviceReduce::", if the error names the function as a member of that class. Otherwise "".
std::string class_in_message(const Diagnostic& error, const std::string& function) {
    const std::optional<Strings> groups = Regex("([A-Za-z_0-9]+::)([A-Za-z_0-9]+)'").search(error.message);
    if (!groups || (*groups)[2] != function)
        return "";
    return (*groups)[1];
}

// nvcc says "too few arguments", and not to which function. clang says it only in a note.
std::optional<std::string> faulty_call(const ErrorRule& rule, const Diagnostic& error,
                                       const CompileEvidence& evidence) {
    const bool is_about_arguments =
        contains(error.message, "argument") || contains(error.notes, "arguments, but");
    if (rule.calls.empty() || !is_about_arguments)
        return std::nullopt;
    for (const std::string& call : calls_around(evidence.context.file(error.file), error.line)) {
        const std::string name = call.substr(0, call.find('/'));
        if (matches_any(rule.calls, call) || matches_any(rule.calls, class_in_message(error, name) + call))
            return name;
    }
    return std::nullopt;
}

// A source that never read CUDA's header for a call means a function of its own by that name.
bool is_foreign_call(const std::string& name, const TranslationUnit& unit) {
    if (!unit.is_complete)
        return false;
    const Strings headers = mapped(unit.paths, file_name);
    if (matches("cuda[A-Z]*", name))
        return !is_in("cuda_runtime_api.h", headers);
    return matches("cu[A-Z]*", name) && !is_in("cuda.h", headers);
}

// If the error fits the rule: the call, or the expression's first group, or "".
std::optional<std::string> subject_of(const Diagnostic& error, const ErrorRule& rule, const Regex& expression,
                                      const CompileEvidence& evidence) {
    if (std::optional<std::string> call = faulty_call(rule, error, evidence))
        return call;
    if (rule.error.empty())
        return std::nullopt;
    std::string text = error.message;
    if (rule.reads_notes)
        text += error.notes;
    const std::optional<Strings> groups = expression.search(text);
    if (!groups)
        return std::nullopt;
    if (groups->size() < 2)
        return "";
    return (*groups)[1];
}

// Takes the errors that fit the rule out of the list.
ErrorsBySubject take_fitting(const ErrorRule& rule, std::vector<Diagnostic>& errors,
                             const CompileEvidence& evidence) {
    ErrorsBySubject fitting;
    if (!rule.macro.empty() && !defines(evidence.command, rule.macro))
        return fitting;
    const Regex expression(rule.error);
    std::erase_if(errors, [&](const Diagnostic& error) {
        const std::optional<std::string> subject = subject_of(error, rule, expression, evidence);
        if (subject)
            fitting[*subject].push_back(error);
        return subject.has_value();
    });
    return fitting;
}

Findings repair_by_rule(const CompileEvidence& evidence, const ErrorRule& rule, const std::string& subject,
                        const std::vector<Diagnostic>& errors) {
    const Diagnostic& error = errors[0];
    const std::string cause = replace_all(rule.cause, "{}", subject);
    Finding finding{.verdict = Verdict::repair,
                    .topic = rule.topic,
                    .reasons = {cause},
                    .errors = mapped(errors, &Diagnostic::number)};
    if (!rule.options.empty())
        finding.plan.add(AddOptions{rule.options});
    if (!rule.header.empty()) {
        const TranslationUnit* unit = evidence.unit_of(error);
        if (!unit || (!rule.calls.empty() && is_foreign_call(subject, *unit)))
            return {};
        const Header header = Header::shipped(rule.header);
        if (const auto objection = objection_to_forcing(header.name, *unit, evidence.context.system))
            return {{Verdict::refusal,
                     rule.topic,
                     fmt::format("{}: {}", error.place(), cause),
                     {fmt::format("include {} yourself: {}", header.name, *objection)}}};
        // Such a header brings back what the options switch off, and another forced header may need that.
        finding.plan.add(ForceHeader{header, !rule.options.empty()});
        finding.plan.only_source = unit->source();
    }
    return {finding};
}

Finding ask_for_edit(const CompileEvidence& evidence, const ErrorRule& rule, const ErrorsBySubject& fitting) {
    Strings subjects;
    Strings places;
    for (const auto& [subject, errors] : fitting) {
        subjects.push_back(subject);
        for (const Diagnostic& error : errors)
            if (!error.file.empty() && !rule.is_about_command &&
                (rule.in_source.empty() || evidence.is_project_file(error.file)))
                add_once(places, error.place());
    }
    // ptxas names a line of its own input, and gcc one inside a library's macro, so the source is searched.
    if (places.empty() && !rule.in_source.empty())
        for (const TranslationUnit* unit : evidence.units())
            append(places, lines_of(uses_of(*unit, rule.in_source)));
    std::string headline = replace_all(rule.advice, "{}", some_of(subjects));
    if (!places.empty())
        headline.insert(0, some_of(places) + ": ");
    return {Verdict::refusal, Topic::needs_edit, headline};
}

} // namespace

Findings apply_error_rules(const CompileEvidence& evidence) {
    Findings findings;
    if (evidence.errors.empty())
        return findings;
    std::vector<Diagnostic> unexplained = evidence.errors;
    for (const ErrorRule& rule : error_tables().rules) {
        const ErrorsBySubject fitting = take_fitting(rule, unexplained, evidence);
        if (fitting.empty() ||
            (rule.since && leading_number(evidence.toolkit.version(evidence.context.system)) < rule.since))
            continue;
        if (rule.advice.empty())
            append(findings, repair_by_rule(evidence, rule, fitting.begin()->first, fitting.begin()->second));
        else
            findings.push_back(ask_for_edit(evidence, rule, fitting));
    }
    return findings;
}

} // namespace cudacc
