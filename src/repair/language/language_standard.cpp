// The toolkit's C++ libraries need a later standard than an old build names, and old code breaks the
// rules of the standard that is now the default. A standard that the user named is never lowered.
#include "command/standards.h"
#include "repair/language/default_standard.h"
#include "repair/proof/own_text.h"
#include "tables/errors.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

struct Complaint {
    const StandardRule* rule;
    const Diagnostic* error;
    std::string cause;
};

std::optional<Complaint> first_complaint(const std::vector<Diagnostic>& errors,
                                         std::span<const StandardRule> rules) {
    for (const StandardRule& rule : rules) {
        const Regex expression(rule.error);
        for (const Diagnostic& error : errors) {
            const std::optional<Strings> groups = expression.search(error.message);
            if (!groups)
                continue;
            std::string subject;
            if (groups->size() > 1)
                subject = (*groups)[1];
            return Complaint{&rule, &error, replace_all(rule.cause, "{}", subject)};
        }
    }
    return std::nullopt;
}

Plan plan_for(const CommandLine& command, Standard standard, const std::string& source) {
    Plan plan{.only_source = source};
    const Regex passed_on("-std=(c|gnu)\\+\\+[0-9a-z]+");
    bool is_passed_on = false;
    for (const Argument& argument : command.arguments) {
        if (argument.option != Option::host_options)
            continue;
        if (const std::optional<Strings> found = passed_on.search(argument.value)) {
            plan.add(ReplaceArgument{
                argument.option,
                argument.value,
                {"-Xcompiler", replace_all(argument.value, (*found)[0], "-std=" + standard.name())}});
            is_passed_on = true;
        }
    }
    // The host compiler has its extensions from that argument already.
    if (is_passed_on)
        standard.has_extensions = false;
    plan.add(SetStandard{standard});
    return plan;
}

// A lone source needs no run of the preprocessor to be found.
const Compilation* compilation_of(const Diagnostic& error, const CompileEvidence& evidence) {
    if (evidence.compilations.all.size() == 1)
        return evidence.compilations.all.data();
    const TranslationUnit* unit = evidence.unit_of(error);
    return unit ? &unit->compilation : nullptr;
}

// The compile may have been stopped at Thrust's demand, and not have come to torch's higher one.
Complaint highest_demand(Complaint highest, const Compilation& compilation, const CompileContext& context) {
    const PreprocessorRun& run = own_text(compilation, passes_of(compilation, context)[0], context);
    for (const StandardRule& rule : error_tables().later_standards)
        if (rule.year > highest.rule->year)
            highest = first_complaint(run.errors, {&rule, 1}).value_or(highest);
    return highest;
}

Findings raise(const CompileEvidence& evidence, const Complaint& complaint, std::optional<Standard> named) {
    const Compilation* compilation = compilation_of(*complaint.error, evidence);
    if (!compilation)
        return {};
    const Complaint highest = highest_demand(complaint, *compilation, evidence.context);
    if (standard_in_force(*compilation, evidence.context) >= highest.rule->year)
        return {};
    const Standard wanted{highest.rule->year, !named || named->has_extensions};
    Finding finding{.verdict = Verdict::repair,
                    .topic = Topic::language_standard,
                    .reasons = {highest.cause},
                    .plan = plan_for(evidence.command, wanted, compilation->source),
                    .errors = {complaint.error->number}};
    if (named)
        finding.headline = "raised the standard to " + wanted.name();
    return {finding};
}

// Without these, C++14 would also lose what C++17 promises: that new respects an alignment beyond malloc's,
// and that a << f() << g() runs from left to right. clang keeps that order in every standard.
Strings guarantees_of_cxx17(const Compilation& compilation, const CompileContext& context) {
    if (is_compiled_by_clang(compilation, context))
        return {"-faligned-new"};
    return {"-faligned-new", "-fstrong-eval-order"};
}

Findings lower(const CompileEvidence& evidence, const Complaint& complaint) {
    const TranslationUnit* unit = evidence.unit_of(*complaint.error);
    if (!unit || standard_in_force(unit->compilation, evidence.context) <= complaint.rule->year)
        return {};
    Plan plan = plan_for(evidence.command, Standard{complaint.rule->year}, unit->source());
    plan.add(AddOptions{guarantees_of_cxx17(unit->compilation, evidence.context), Tool::host_compiler});
    return {{.verdict = Verdict::repair,
             .topic = Topic::language_standard,
             .reasons = {complaint.cause},
             .plan = plan,
             .errors = {complaint.error->number}}};
}

} // namespace

Findings change_language_standard(const CompileEvidence& evidence) {
    if (evidence.errors.empty())
        return {};
    const std::optional<Standard> named = Standard::named_in(evidence.command);
    if (const std::optional<Complaint> complaint =
            first_complaint(evidence.errors, error_tables().later_standards))
        return raise(evidence, *complaint, named);
    const std::optional<Complaint> complaint =
        first_complaint(evidence.errors, error_tables().earlier_standards);
    if (!complaint)
        return lower_default_standard(evidence);
    if (named && named->year <= complaint->rule->year)
        return {};
    // An earlier repair may have named C++17 in place of a later default.
    if (!named || !Standard::named_in(evidence.context.typed))
        return lower(evidence, *complaint);
    return {{Verdict::refusal,
             Topic::language_standard,
             fmt::format("{} is older code than the command's {} allows", complaint->error->place(),
                         named->name()),
             {fmt::format("a standard that you name is never lowered: change the code, or write -std={}",
                          Standard{complaint->rule->year, named->has_extensions}.name())}}};
}

// No option keeps C++17's order of evaluation in device code. If the source is C++17 but for its exception
// specifications, its author may count on that order, so the device code of both standards is compared.
Findings review_evaluation_order(const CompileEvidence& evidence) {
    const Compilation& lowered = evidence.compilations.all[0];
    const std::optional<Standard> now = Standard::named_in(evidence.command);
    if (!evidence.is_nvcc() || lowered.kind() != InputKind::cuda ||
        Standard::named_in(evidence.context.typed) || !now || now->year >= 2017)
        return {};
    const Strings without_specifications{"-Dthrow(...)="};
    const std::optional<std::string> old_order = ptx_of(lowered, without_specifications, evidence.context);
    Strings as_cxx17 = without_specifications;
    append(as_cxx17, Standard{2017}.options(Dialect::nvcc));
    const std::optional<std::string> new_order = ptx_of(lowered, as_cxx17, evidence.context);
    if (!old_order || !new_order || *old_order == *new_order)
        return {};
    return {{.verdict = Verdict::repair,
             .topic = Topic::language_standard,
             .headline = fmt::format("compiled {} as C++14", lowered.source),
             .reasons = {"its device code then differs from that under C++17"},
             .assumption = "it does not count on the order in which C++17 evaluates operands",
             .lasting = Advice{"remove the exception specifications, or name the standard that is meant"}}};
}

} // namespace cudacc
