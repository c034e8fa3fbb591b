// Before CUDA 5, a string could name a device variable or a kernel:
//     cudaMemcpyToSymbol("factor", &value, sizeof value);
// That still compiles. The call now fails at run time, and old code seldom checks.
//
// If each string of a source is a literal that names one of its own symbols, the quotation marks go. In any
// other case the name is known only at run time, or belongs to another file. Then symbol_names.h looks it up
// at run time, as the old runtime did, and the link lets that header see every name.
#include "repair/old_api/runtime_calls.h"
#include "repair/old_api/symbol_calls.h"
#include "repair/proof/preprocessing.h"
#include "repair/proof/trial.h"

namespace cudacc {
namespace {

constexpr const char* k_symbol_names_header = "symbol_names.h";

std::string problem_with_name_at(const Place& place) {
    return place.text() + " names a device variable or a kernel by a string, which fails since CUDA 5";
}

bool may_call_by_name(const Compilation& compilation, const CompileContext& context) {
    return compilation.is_in_c_family() &&
           std::ranges::any_of(silent_change_tables().calls_by_name, [&](const CallByName& row) {
               return may_mention(compilation, row.function, context);
           });
}

bool is_error_at_call(const Diagnostic& error, const SymbolCall& call, const Compilation& compilation,
                      System& system) {
    const OwnLine& line = *call.line;
    return !line.written.empty() && error.line >= line.written.front().line &&
           error.line <= line.written.back().line &&
           system.same_file(compilation.path_of(error.file), line.key.file);
}

// The compile for the device checks host functions too, in a third of the time. It serves unless the
// preprocessor hides some of them from it.
Strings options_for_checking(const Compilation& compilation, const CompileContext& context) {
    if (compilation.dialect != Dialect::nvcc)
        return {"-fsyntax-only", "-w"};
    const std::vector<PreprocessorPass> passes = passes_of(compilation, context);
    const auto code_of = [&](const PreprocessorPass& pass) {
        return preprocess(compilation, pass, context).text.own_code().tokens;
    };
    if (passes.size() > 1 &&
        std::ranges::equal(code_of(passes[0]), code_of(passes[1]), {}, &Token::text, &Token::text))
        return {"-ptx", "-w", "-o", context.scratch + "/names.ptx"};
    return {"-c", "-w", "-o", context.scratch + "/names.o"};
}

// Asks the compiler whether one of the calls passes a pointer to char, or an array of it. The others pass a
// symbol, which may have such a type too.
std::optional<Place> first_passed_string(const std::vector<SymbolCall>& unclear, const SymbolCalls& calls,
                                         const Compilation& compilation, const CompileContext& context) {
    Compilation trial = for_target(compilation, passes_of(compilation, context)[0], context.system);
    append(trial.options, {"-DCUDACC_REJECT_NAMES", "-include", Header::shipped(k_symbol_names_header).name});
    const Captured run = run_for_target(trial, options_for_checking(compilation, context), context.system);
    if (run.status.ok())
        return std::nullopt;

    const std::vector<Diagnostic> rejections = filtered(parse_errors(run.err), [](const Diagnostic& error) {
        return contains(error.message, "deleted function") && contains(error.message, "cuda");
    });
    // A source with other errors is looked at again once they are repaired.
    if (rejections.empty() && !fails_to_compile(compilation, context))
        return unclear[0].line->place();
    for (const Diagnostic& error : rejections) {
        const auto is_at_error = [&](const SymbolCall& call) {
            return is_error_at_call(error, call, compilation, context.system);
        };
        if (std::ranges::any_of(unclear, is_at_error) || std::ranges::none_of(calls.all(), is_at_error))
            return Place{compilation.path_of(error.file), error.line};
    }
    return std::nullopt;
}

Finding repair_by_lookup(const Place& place, const Compilation& compilation, const CompileContext& context) {
    return forcing_compat_header(
        k_symbol_names_header,
        {.topic = Topic::symbol_by_name,
         .headline = "brought back the search for device variables and kernels by name",
         .reasons = {problem_with_name_at(place)}},
        compilation, context);
}

Finding refusal_of_extern_name(const SymbolCall& call) {
    return {Verdict::refusal,
            Topic::symbol_by_name,
            problem_with_name_at(call.line->place()),
            {fmt::format("{} is extern here, and without -rdc=true that makes a second variable of that name",
                         call.quoted_name().value_or("")),
             "compile every CUDA source with -rdc=true, or move the call to the file that defines it"}};
}

std::optional<Finding> judge_symbol_calls(const Compilation& compilation, const CompileContext& context) {
    const Preprocessed* text = host_text_with_runtime(compilation, context);
    if (!text)
        return std::nullopt;
    const SymbolCalls calls(*text);
    std::vector<SymbolCall> unclear =
        filtered(calls.all(), [&](const SymbolCall& call) { return !calls.passes_symbol(call); });
    // In C every argument is a plain pointer, and its type says nothing.
    if (compilation.kind() == InputKind::c && !unclear.empty())
        return repair_by_lookup(unclear[0].line->place(), compilation, context);

    const std::vector<SymbolCall> quoted =
        take_if(unclear, [](const SymbolCall& call) { return call.quoted_name().has_value(); });
    for (const SymbolCall& call : quoted)
        if (calls.names_extern(call) && !text->macros.contains("__CUDACC_RDC__"))
            return refusal_of_extern_name(call);

    // If a helper function passes strings too, the next round finds that.
    if (!quoted.empty()) {
        const std::optional<std::vector<ReplaceSpan>> edits = calls.unquote(quoted);
        if (!edits)
            return repair_by_lookup(quoted[0].line->place(), compilation, context);
        return Finding{.verdict = Verdict::repair,
                       .topic = Topic::symbol_by_name,
                       .reasons = {"since CUDA 5, a call that names a symbol by a string fails at run time"},
                       .plan = {.fixes = {edits->begin(), edits->end()}}};
    }
    if (unclear.empty())
        return std::nullopt;
    if (const std::optional<Place> place = first_passed_string(unclear, calls, compilation, context))
        return repair_by_lookup(*place, compilation, context);
    return std::nullopt;
}

} // namespace

Findings resolve_symbol_names(const CompileEvidence& evidence) {
    const Compilation& compilation = evidence.compilations.all.at(0);
    const CompileContext& context = evidence.context;
    if (!may_call_by_name(compilation, context) ||
        has_compat_header(compilation, k_symbol_names_header, context))
        return {};
    if (const std::optional<Finding> finding = judge_symbol_calls(compilation, context))
        return {*finding};
    return {};
}

} // namespace cudacc
