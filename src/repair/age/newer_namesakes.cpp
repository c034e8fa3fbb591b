// The project has its own clamp, gcd or reduce, and the standard library has one since C++17. Behind `using
// namespace std`, or through an argument's type, a call that needs a conversion now prefers the library's
// template, and compiles. While the library had none, each call meant the project's, and ::clamp says so.
// That happens to an old program under today's default, and to any source whose standard cudacc raises.
//
// The object of a trial shows whether the library's function is called, before the edit and after it.
#include "repair/age/newer_namesakes.h"

#include "repair/age/function_bodies.h"
#include "repair/age/host_code.h"
#include "repair/age/program_age.h"
#include "repair/headers/library_headers.h"
#include "repair/proof/comparison.h"
#include "repair/proof/own_text.h"
#include "repair/proof/trial.h"
#include "source/brackets.h"
#include "source/top_level_names.h"

namespace cudacc {
namespace {

constexpr int k_last_standard_without_namesakes = 2014;

// The year of the standard that brought the library's function, or 0.
int year_of_namesake(std::string_view name, const CompileContext& context) {
    const std::optional<DeclaringHeader> declared =
        header_declaring(fmt::format("std::{}", name), nullptr, context);
    return declared ? declared->year : 0;
}

// Unless the code shows that its author knew of the library's function.
bool is_newer_than_code(const std::string& name, const HostCode& code) {
    for (size_t i = 0; i < code.tokens.size(); i++)
        if (code.text_at(i) == name && code.text_at(i - 1) == "::" && code.text_at(i - 2) == "std")
            return false;
    return code.installed_text_has(fmt::format(" {}(", name));
}

// An overload that calls another passes on parameters of known types, so those calls are left alone.
std::vector<size_t> unqualified_calls_of(const std::string& name, const HostCode& code,
                                         const std::vector<FunctionBody>& bodies) {
    std::vector<size_t> calls;
    for (size_t i = 0; i < code.tokens.size(); i++) {
        if (code.text_at(i) != name || code.text_at(i + 1) != "(" ||
            is_one_of(code.text_at(i - 1), ".", "->", "::"))
            continue;
        if (const FunctionBody* caller = body_around(bodies, i); caller && caller->name != name)
            calls.push_back(i);
    }
    return calls;
}

bool has_function_of_std(const ObjectFile& object, std::string_view name) {
    const std::string start = fmt::format("_ZSt{}{}", name.size(), name);
    return std::ranges::any_of(object.symbols(),
                               [&](const Symbol& symbol) { return symbol.name.starts_with(start); });
}

bool opens_namespace_std(const HostCode& code) {
    for (size_t i = 0; i < code.tokens.size(); i++)
        if (code.text_at(i) == "using" && code.text_at(i + 1) == "namespace" && code.text_at(i + 2) == "std")
            return true;
    return false;
}

// One option lets device code call the library's constexpr functions. Under -G, the PTX keeps their names.
bool may_device_call_std(std::string_view name, const HostCode& code, const CompileEvidence& evidence) {
    if (!code.is_defined("__CUDACC_RELAXED_CONSTEXPR__") || !opens_namespace_std(code))
        return false;
    const std::optional<std::string> ptx = ptx_of(evidence.compilations.all[0], {"-G"}, evidence.context);
    return !ptx || contains(*ptx, fmt::format("St{}{}", name.size(), name));
}

// The first use of the name on a line that the host's pass lacks, as under #ifdef __CUDA_ARCH__. Nothing if
// such a line shows that its author knew of the library's function.
std::optional<Place> use_hidden_from_host(const std::string& name, const HostCode& code,
                                          const CompileEvidence& evidence) {
    const Compilation& compilation = evidence.compilations.all[0];
    std::optional<Place> first;
    for (const PreprocessorPass& pass : passes_of(compilation, evidence.context)) {
        if (pass.side == Side::host)
            continue;
        for (const OwnLine& line : preprocess(compilation, pass, evidence.context).text.lines) {
            const auto use = std::ranges::find(line.tokens, name, &Token::text);
            if (use == line.tokens.end() || use->in_directive || code.text().has(line))
                continue;
            if (use - line.tokens.begin() >= 2 && std::prev(use, 2)->text == "std")
                return std::nullopt;
            if (!first)
                first = line.place();
        }
    }
    return first;
}

// No trial can qualify such a call. Without the option, a __host__ __device__ caller gets only a warning.
std::optional<Finding> refuse_hidden_call(const std::string& name, const Place& declaration,
                                          const HostCode& code, const CompileEvidence& evidence) {
    const std::optional<Place> use = use_hidden_from_host(name, code, evidence);
    if (!use)
        return std::nullopt;
    const std::optional<std::string> ptx =
        ptx_of(evidence.compilations.all[0], {"-G", "--expt-relaxed-constexpr"}, evidence.context);
    if (!ptx || !contains(*ptx, fmt::format("St{}{}", name.size(), name)))
        return std::nullopt;
    return Finding{
        Verdict::refusal,
        Topic::macro_clash,
        fmt::format("{} declares {}, and device code now prefers std::{}", declaration.text(), name, name),
        {fmt::format("rename yours, or qualify its calls, also at {}", use->text())}};
}

// With ::, a call would miss a member or a function of a namespace.
bool are_global(const std::vector<FunctionBody>& overloads, const HostCode& code,
                const CompileContext& context) {
    const auto is_global = [&](const FunctionBody& body) {
        const std::optional<Place> place = code.written_place(body.declarator);
        return place && std::ranges::any_of(top_level_names(context.file(place->file), body.name),
                                            [&](const TopLevelName& declared) {
                                                return declared.place.span == place->span &&
                                                       declared.outer_namespace.empty();
                                            });
    };
    return std::ranges::all_of(overloads, is_global);
}

// Such as a method whose body is in another source.
bool is_declared_in_a_scope(const std::string& name, const HostCode& code) {
    int depth = 0;
    for (size_t i = 1; i < code.tokens.size(); depth += depth_change(code.tokens[i]), i++) {
        const Token& before = code.tokens[i - 1];
        const bool follows_type = before.is_identifier() && !is_one_of(before.text, "return", "else", "do");
        if (depth > 0 && follows_type && code.text_at(i) == name && code.text_at(i + 1) == "(")
            return true;
    }
    return false;
}

std::optional<Finding> keep_calls_of(const std::string& name, const Place& declaration, const HostCode& code,
                                     const CompileEvidence& evidence) {
    const CompileContext& context = evidence.context;
    const std::vector<FunctionBody> bodies = function_bodies(code.tokens);
    std::vector<size_t> calls = unqualified_calls_of(name, code, bodies);
    const auto is_on_device = [&](size_t call) { return code.is_device_only(call); };
    const bool concerns_device =
        std::ranges::any_of(calls, is_on_device) && may_device_call_std(name, code, evidence);
    if (!concerns_device)
        std::erase_if(calls, is_on_device);
    if (calls.empty())
        return std::nullopt;
    const std::optional<ObjectFile> plain = code.object();
    if (plain && !concerns_device && !has_function_of_std(*plain, name))
        return std::nullopt;
    const std::string advice = "rename yours, or qualify its calls";
    if (!plain) {
        if (fails_to_compile(evidence.compilations.all[0], context))
            return std::nullopt;
        return Finding{
            Verdict::refusal,
            Topic::macro_clash,
            fmt::format("{} declares {}, and the compiler could not show whether a call now prefers std::{}",
                        declaration.text(), name, name),
            {advice}};
    }

    TrialInsertions qualifications;
    Fixes edits;
    for (const size_t call : calls) {
        qualifications[call] = "::";
        const std::optional<Place> place = code.written_place(call);
        if (!place)
            continue;
        const bool touches_colon = code.text_at(call - 1) == ":";
        edits.emplace_back(ReplaceSpan{*place, name, (touches_colon ? " ::" : "::") + name});
    }
    const std::optional<ObjectFile> qualified = code.object(qualifications);
    const std::vector<FunctionBody> overloads =
        filtered(bodies, [&](const FunctionBody& body) { return body.name == name; });
    const bool are_all_global = are_global(overloads, code, context);
    // A call that only the library's function takes was written for it.
    if (!qualified && are_all_global && !is_declared_in_a_scope(name, code))
        return std::nullopt;
    const std::string cause =
        fmt::format("{} declares {}, and a call now prefers the std::{} of C++{}", declaration.text(), name,
                    name, year_of_namesake(name, context) % 100);
    // In a template, a call with :: does not see a later overload.
    const bool misses_overload = overloads.size() > 1 && overloads.back().open > calls[0];
    if (!qualified || !are_all_global || misses_overload || edits.size() < calls.size() ||
        has_function_of_std(*qualified, name))
        return Finding{Verdict::refusal, Topic::macro_clash, cause, {advice}};
    return Finding{.verdict = Verdict::repair,
                   .topic = Topic::macro_clash,
                   .reasons = {cause},
                   .plan = {.fixes = edits}};
}

// For a source that was written for the standard of that year.
Findings keep_calls_since(int year, const CompileEvidence& evidence) {
    const Compilation& compilation = evidence.compilations.all[0];
    const CompileContext& context = evidence.context;
    if (!is_one_of(compilation.kind(), InputKind::cxx, InputKind::cuda))
        return {};
    const auto has_later_namesake = [&](const auto& callable) {
        return year_of_namesake(callable.first, context) > std::max(year, k_last_standard_without_namesakes);
    };
    // That mostly saves the full run of the preprocessor. A function may be declared for the device alone.
    std::map<std::string, Place> callables;
    for (const PreprocessorPass& pass : passes_of(compilation, context))
        for (const auto& callable : own_text(compilation, pass, context).text.own_callables)
            if (has_later_namesake(callable))
                callables.emplace(callable.first, callable.second);
    if (callables.empty())
        return {};
    const std::optional<HostCode> code = HostCode::of(evidence);
    if (!code)
        return {};
    Findings findings;
    for (const auto& [name, declaration] : callables) {
        if (!is_newer_than_code(name, *code))
            continue;
        std::optional<Finding> finding = refuse_hidden_call(name, declaration, *code, evidence);
        if (!finding && code->text().own_callables.contains(name))
            finding = keep_calls_of(name, declaration, *code, evidence);
        if (finding)
            findings.push_back(*finding);
    }
    return findings;
}

} // namespace

Findings keep_calls_of_own_functions(const CompileEvidence& evidence) {
    const std::optional<Standard> named = Standard::named_in(evidence.context.typed);
    return keep_calls_since(named ? named->year : 0, evidence);
}

Findings keep_calls_under_later_standard(const CompileEvidence& evidence) {
    const auto sets_standard = [](const Finding& repair) { return repair.plan.has<SetStandard>(); };
    // An old program is reviewed anyway.
    if (std::ranges::none_of(evidence.repairs, sets_standard) || shows_age(evidence.repairs))
        return {};
    const std::optional<Comparison> comparison = Comparison::of(TextEffect::dialect, evidence);
    if (!comparison)
        return {};
    const int old_year = standard_in_force(comparison->original, evidence.context);
    if (old_year >= standard_in_force(comparison->after, evidence.context))
        return {};
    return keep_calls_since(old_year, evidence);
}

} // namespace cudacc
