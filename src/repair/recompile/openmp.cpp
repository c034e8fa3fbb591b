// Without -fopenmp a compiler ignores every OpenMP pragma, and only a call such as omp_get_thread_num
// fails the link. Adding the runtime would give a program that runs one thread's share of the work.
#include "link/providers.h"
#include "repair/explain/wording.h"
#include "repair/libraries/library_evidence.h"
#include "repair/libraries/library_naming.h"
#include "repair/recompile/link_recompiling.h"
#include "repair/recompile/openmp_fortran.h"
#include "repair/recompile/openmp_survey.h"

namespace cudacc {
namespace {

constexpr const char* k_option_is_missing = "OpenMP's functions are called, but -fopenmp was not given";

Needs openmp_calls(const LinkEvidence& evidence) {
    const auto is_own = [&](const Binary* user) { return evidence.link.is_users_own(*user); };
    return filtered(evidence.needs, [&](const Need* need) {
        return is_openmp_call(need->name.text) &&
               (need->from_object || std::ranges::any_of(need->users, is_own));
    });
}

// A library or a bridge may bring more of the user's code into the link, and that may have pragmas too.
bool awaits_own_code(const LinkEvidence& evidence, const Needs& calls) {
    const Needs others = filtered(evidence.needs, [&](const Need* need) { return !is_in(need, calls); });
    if (evidence.linked() || others.empty())
        return false;
    if (awaits_own_library(evidence, others))
        return true;
    const SimilarNames similar(evidence.link, others);
    return std::ranges::any_of(others, [&](const Need* need) { return !similar.of(*need).empty(); });
}

// The option also links the runtime, which then takes every name that it has.
bool runtime_may_be_wrong(const LinkEvidence& evidence, const Needs& calls) {
    const LinkModel& link = evidence.link;
    const Provider runtime = link.families.find(calls[0]->name, Linkage::prefer_shared);
    if (!runtime.file)
        return false;
    const LibraryEvidence library_evidence(link, evidence.needs);
    return std::ranges::any_of(evidence.needs, [&](const Need* need) {
        return link.search.provides(*runtime.file, need->name) &&
               library_evidence.assess(*need, {runtime.file, runtime.family}).grade == Grade::contradicted;
    });
}

// What no option and no assumption can set right.
std::optional<Finding> objection_to_openmp(const LinkEvidence& evidence, const OpenmpSurvey& survey) {
    const Verdict verdict = verdict_on_fault(evidence.last_link);
    if (const std::optional<std::string> fault = misdeclared_openmp_routine(evidence.link))
        return Finding{
            verdict, Topic::openmp, *fault, {"add `use omp_lib` there, and compile with -fopenmp"}};
    if (!survey.changing_header)
        return std::nullopt;
    return Finding{
        verdict,
        Topic::openmp,
        fmt::format("compile the whole program with -fopenmp, also {}", some_of(survey.doubtful)),
        {fmt::format("{} tests _OPENMP, so files with and without the option may disagree on its types",
                     *survey.changing_header)}};
}

Strings reasons_for_option(const OpenmpSurvey& survey) {
    return mapped(survey.forgotten, &SerialPart::reason);
}

std::string needs_no_option(const Strings& parts) {
    return fmt::format("{} needs no -fopenmp, without which a compiler ignores pragmas", some_of(parts));
}

Finding recompile_forgotten(const LinkEvidence& evidence, const OpenmpSurvey& survey) {
    Finding finding =
        recompile_in_link(evidence, Topic::openmp, mapped(survey.forgotten, &SerialPart::file),
                          {AddOptions{{"-fopenmp"}, Tool::host_compiler}}, reasons_for_option(survey));
    if (finding.is_repair() && !survey.doubtful.empty())
        finding.assumption = needs_no_option(survey.doubtful);
    return finding;
}

// Where no source can be seen, only the runtime can be added.
Findings assume_no_pragmas(const LinkEvidence& evidence, const Needs& calls, const Strings& unseen) {
    const LinkModel& link = evidence.link;
    const Choice choice = Providers(link, calls, evidence.last_link).choose(*calls[0]);
    if (!choice.family)
        return {};
    Finding finding{.verdict = Verdict::repair,
                    .topic = Topic::missing_library,
                    .reasons = who_needs(link, calls),
                    .assumption = needs_no_option(unseen),
                    .plan = {Phase::link},
                    .cmake_libraries = {choice.family->cmake}};
    const std::string name = name_for_linker(evidence, *choice.file, finding.plan);
    finding.plan.add(AddLibraries{{name}});
    finding.headline = "added " + name;
    return {finding};
}

Findings plan_openmp(const LinkEvidence& evidence, const Needs& calls) {
    // A project's own stubs stand in for the runtime in a serial build.
    const Binary* provider = provider_in_link(evidence.link, calls[0]->name);
    if (provider && evidence.link.is_users_own(*provider))
        return {};
    if (awaits_own_code(evidence, calls))
        return {{Verdict::note, Topic::openmp, k_option_is_missing}};
    if (runtime_may_be_wrong(evidence, calls))
        return {};

    const OpenmpSurvey survey = survey_openmp(evidence);
    // The program that loads this library may bring the runtime, and count on serial code.
    if (evidence.linked() && !survey.forgotten.empty())
        return {
            {Verdict::warning, Topic::openmp, k_option_is_missing, shortened(reasons_for_option(survey), 3)}};
    if (const std::optional<Finding> objection = objection_to_openmp(evidence, survey))
        return {*objection};
    if (!survey.forgotten.empty())
        return {recompile_forgotten(evidence, survey)};
    // add_missing_libraries adds the runtime, or moves it.
    if (survey.doubtful.empty() || provider)
        return {};
    return assume_no_pragmas(evidence, calls, survey.doubtful);
}

} // namespace

Findings compile_with_openmp(const LinkEvidence& evidence) {
    const Needs calls = openmp_calls(evidence);
    if (calls.empty())
        return {};
    Findings findings = plan_openmp(evidence, calls);
    // A refusal claims them too, so that no later pass brings in the runtime.
    for (Finding& finding : findings)
        finding.symbols = symbols_of(calls);
    return findings;
}

// Code under #ifdef _OPENMP may have pulled in more of an archive. And once the command has the option, it
// links the runtime, so nothing is unresolved although its earlier objects still lack the option.
Findings check_openmp(const LinkEvidence& evidence) {
    const OpenmpSurvey survey = survey_openmp(evidence);
    if (const std::optional<Finding> objection = objection_to_openmp(evidence, survey))
        return {*objection};
    if (!survey.forgotten.empty())
        return {recompile_forgotten(evidence, survey)};
    if (survey.doubtful.empty())
        return {};
    return {
        {.verdict = Verdict::repair,
         .topic = Topic::openmp,
         .headline = fmt::format("linked {} with the objects that got -fopenmp", some_of(survey.doubtful)),
         .assumption = needs_no_option(survey.doubtful),
         .lasting = FollowsCompile{},
         .plan = {Phase::link}}};
}

} // namespace cudacc
