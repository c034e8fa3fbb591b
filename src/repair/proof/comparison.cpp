#include "repair/proof/comparison.h"

#include "finding/executor.h"
#include "repair/proof/own_text.h"
#include "repair/proof/rival_functions.h"
#include "repair/proof/trial.h"
#include "util/paths.h"

namespace cudacc {
namespace {

bool changes_architecture(const Fix& fix) {
    if (const auto* replacement = std::get_if<ReplaceArgument>(&fix))
        return is_one_of(replacement->option, Option::architecture, Option::code, Option::gencode);
    // The only launcher is nvcc-lockstep, which sets __CUDA_ARCH__.
    if (const auto* compiler = std::get_if<ReplaceCompiler>(&fix))
        return !compiler->launcher.empty();
    return std::holds_alternative<AddGpuTarget>(fix);
}

TextEffect effect_of(const Finding& repair) {
    if (std::ranges::any_of(repair.plan.fixes, changes_architecture))
        return TextEffect::architecture;
    if (repair.plan.has<SetStandard>() || repair.plan.has<CompileAsCuda>())
        return TextEffect::dialect;
    // These add plain options, such as -ccbin and -rdc=true, whose type does not show their effect.
    using enum Topic;
    if (is_one_of(repair.topic, language_standard, host_compiler, extended_lambda, relocatable_device_code))
        return TextEffect::dialect;
    return TextEffect::declarations;
}

bool belongs_to_both_sides(const Finding& repair) {
    const bool only_edits = repair.plan.all<ReplaceSpan>().size() == repair.plan.fixes.size();
    return repair.is_in_baseline || only_edits;
}

bool is_judged_as(TextEffect effect, const Finding& repair) {
    return effect_of(repair) == effect && !belongs_to_both_sides(repair);
}

Compilation compilation_with(const Findings& repairs, const CompileEvidence& evidence) {
    Invocation invocation{evidence.compiler, evidence.context.typed};
    for (const Finding& repair : repairs)
        apply(repair.plan, invocation);
    const Compilation& repaired = evidence.compilations.all[0];
    for (Compilation compilation : Compilation::all_of(invocation)) {
        // An edit is an intended change of the text, so both sides have it.
        compilation.edits = repaired.edits;
        if (compilation.source == repaired.source)
            return compilation;
    }
    return repaired;
}

// If the search for rival functions is going to need the full runs, they can serve all other checks too.
void start_with_full_runs_if_needed(const Comparison& comparison) {
    const Findings declarations = filtered(comparison.evidence.repairs, [](const Finding& repair) {
        return is_judged_as(TextEffect::declarations, repair);
    });
    if (may_have_rivals(declarations, comparison.own_text_after(comparison.passes[0]).text))
        for (const PreprocessorPass& pass : comparison.passes)
            comparison.run_after(pass);
}

// Macros and forced headers are in the text already. The rest would hide warnings, make errors of them, or
// move debug information out of the object.
bool disturbs_text_trial(const Argument& argument) {
    const std::string& word = argument.words[0];
    return argument.option == Option::define || word.starts_with("-W") || word.starts_with("-pedantic") ||
           word.starts_with("-flto") || word.starts_with("-gsplit") ||
           is_one_of(word, "-include", "--pre-include", "-w", "--disable-warnings", "--Werror");
}

// nvcc forces cuda_runtime.h on every CUDA source, and the text has it already. A repair's folder may hold a
// copy that no macro keeps out.
void hide_runtime_header(Compilation& trial, const CompileContext& context) {
    const std::string folder = context.scratch + "/no-runtime";
    context.system.make_private_folder(folder);
    context.system.write_file(folder + "/cuda_runtime.h", "");
    trial.options.insert(trial.options.begin(), "-I" + folder);
    trial.options.emplace_back("-D__CUDA_RUNTIME_H__");
}

// nvcc then runs no pass for the host, so such a source may well have an #error for one.
bool makes_only_device_code(const CommandLine& command) {
    return command.has_flag({"-ptx", "--ptx", "-cubin", "--cubin", "-fatbin", "--fatbin", "-optix-ir",
                             "--optix-ir", "-ltoir", "--ltoir"});
}

} // namespace

std::optional<Comparison> Comparison::of(TextEffect effect, const CompileEvidence& evidence) {
    const Compilation& after = evidence.compilations.all[0];
    Findings others = evidence.repairs;
    const Findings repairs =
        take_if(others, [&](const Finding& repair) { return is_judged_as(effect, repair); });
    if (repairs.empty() || !is_one_of(after.kind(), InputKind::c, InputKind::cxx, InputKind::cuda))
        return std::nullopt;

    const Compilation before = compilation_with(others, evidence);
    if (before.process({}).command == after.process({}).command)
        return std::nullopt;

    const Compilation original =
        compilation_with(filtered(evidence.repairs, belongs_to_both_sides), evidence);
    const Comparison comparison{evidence, repairs,  before,
                                after,    original, passes_of(after, evidence.context)};
    start_with_full_runs_if_needed(comparison);
    if (comparison.is_sure_to_fail())
        return std::nullopt;
    return comparison;
}

std::optional<Comparison> Comparison::of_unrepaired(const Finding& change, const Compilation& after,
                                                    const CompileEvidence& evidence) {
    Compilation before = after;
    // It would override the pass's __CUDA_ARCH__.
    before.launcher.clear();
    const Comparison comparison{evidence, {change}, before,
                                after,    before,   passes_of(after, evidence.context)};
    if (comparison.is_sure_to_fail())
        return std::nullopt;
    return comparison;
}

// A yes puts off the proof until the next repair. If the compile then succeeds, no proof is ever made.
bool Comparison::is_sure_to_fail() const {
    const bool has_host_pass = !makes_only_device_code(evidence.context.typed);
    for (const PreprocessorPass& pass : passes) {
        if (pass.side == Side::host && !has_host_pass)
            continue;
        if (!own_text_after(pass).finds_errors || !run_after(pass).finds_errors)
            continue;
        // A header that the preprocessor misses may be there in precompiled form.
        return run_after(pass).is_whole || fails_anyway();
    }
    return has_host_pass && !own_text_after(passes[0]).is_whole && fails_anyway();
}

const PreprocessorRun& Comparison::run_before(const PreprocessorPass& pass) const {
    return preprocess(before, pass, evidence.context);
}

const PreprocessorRun& Comparison::run_after(const PreprocessorPass& pass) const {
    return preprocess(after, pass, evidence.context);
}

const PreprocessorRun& Comparison::own_text_before(const PreprocessorPass& pass) const {
    return own_text(before, pass, evidence.context);
}

const PreprocessorRun& Comparison::own_text_after(const PreprocessorPass& pass) const {
    return own_text(after, pass, evidence.context);
}

Finding Comparison::doubt(const std::string& reason, const std::string& assumption,
                          const std::string& advice) const {
    return {.verdict = Verdict::repair,
            .topic = repairs.back().topic,
            .headline = some_of(mapped(repairs, &Finding::headline)),
            .reasons = {reason},
            .assumption = assumption,
            .lasting = Advice{advice}};
}

Finding Comparison::doubt_for_lack_of_text() const {
    return doubt(
        fmt::format("the preprocessor cannot show all of {} both with and without that", after.source),
        "it changes none of the project's code", "make that change yourself, and check the result");
}

Captured Comparison::compile_text(const std::string& text, const PreprocessorPass& pass,
                                  const Strings& more) const {
    const Compilation single = for_target(after, pass, evidence.context.system);
    const std::string name = "text" + extension_of(after.source);
    if (pass.side == Side::device || before.kind() != InputKind::cuda)
        return compile_in_place_of(single, name, text, more, evidence.context);
    // nvcc would compile the host's text for the device too, where a library's `throw` is an error. The
    // device has passes of its own.
    return compile_in_place_of(single, name, "#ifndef __CUDA_ARCH__\n" + text + "#endif\n", more,
                               evidence.context);
}

bool Comparison::fails_anyway() const {
    return fails_to_compile(after, evidence.context);
}

Captured compile_in_place_of(const Compilation& compilation, const std::string& name, const std::string& text,
                             const Strings& more, const CompileContext& context) {
    Compilation trial = without_arguments(compilation, disturbs_text_trial);
    if (trial.kind() == InputKind::cuda)
        hide_runtime_header(trial, context);
    trial.source = in_folder(context.scratch, name);
    context.system.write_file(trial.source, text);
    return run_for_target(trial, more, context.system);
}

} // namespace cudacc
