// An extension that was written for an earlier PyTorch gets the edits that its maintainer would make.
//
// A compile with PyTorch's headers takes up to a minute, and often stops at the first missing header. So one
// error of this kind leads to all the edits of the source and its headers. Tokens pick the candidates, and a
// run of the preprocessor (survey.h) shows which of them the compiler would reject.
#include "preload/contract.h"
#include "repair/torch/candidates.h"
#include "repair/torch/old_results.h"
#include "repair/torch/removed_headers.h"
#include "repair/torch/torch_source.h"
#include "toolchain/programs.h"

namespace cudacc {
namespace {

bool is_about_old_torch(const Diagnostic& error) {
    return lacks_torch_header(error) || is_old_torch_name(error.unknown_name) || is_about_tensor_type(error);
}

std::vector<WrittenToken> candidates_for_edits(const TranslationUnit& unit, const StateUses& state,
                                               System& system) {
    const auto pick = [&](const WrittenToken& written) {
        std::vector<WrittenToken> picked = dispatch_candidates(written);
        if (may_be_old_name(written) || may_concern_state(written, state) || may_be_old_factory(written) ||
            may_have_new_result(written))
            picked.push_back(written);
        return picked;
    };
    return editable_candidates(unit, pick, system);
}

TorchAge age_of_source(const TorchSource& source, const TranslationUnit& unit, bool has_old_factories) {
    if (has_old_factories || uses_name_gone_in_1_5(source.survey) ||
        replaces_name_gone_in_1_5(unit.compilation))
        return TorchAge::before_1_5;
    return age_by_new_names(unit.own_files);
}

// Its tensors are TH's structs, and nothing could load the result.
Finding refusal_of_ffi(const Diagnostic& error) {
    return {Verdict::refusal,
            Topic::torch_port,
            fmt::format("{}: {}, and with it the interface for C", error.place(),
                        torch_removed(error.missing_header, "1.11")),
            {"torch.utils.ffi left with 1.0: port the source to C++ and at::Tensor, and build it with "
             "torch.utils.cpp_extension"}};
}

bool names_cudacc(const char* variable, System& system) {
    return std::ranges::any_of(split(system.variable(variable), " "),
                               [](const std::string& word) { return is_cudacc(find_program(word)); });
}

// torch compiles the .cpp files and links with $CXX, whatever PYTORCH_NVCC says.
bool link_bypasses_cudacc(System& system) {
    return system.variable(k_wrap_variable).empty() && names_cudacc("PYTORCH_NVCC", system) &&
           !names_cudacc("CXX", system);
}

// Only the link reviews the sources that compile, and adds the checks (whole_extension.cpp).
Finding refusal_without_link(const Finding& repair, const Compilation& compilation) {
    return {Verdict::refusal,
            repair.topic,
            fmt::format("{} was written for an earlier PyTorch, and cudacc does not run the link",
                        compilation.source),
            {"the link reviews the extension's other sources for results that PyTorch has changed",
             "set CXX=cudacc-c++ too, or use cudacc wrap"}};
}

Findings update_source(const Compilation& compilation, const CompileEvidence& evidence) {
    System& system = evidence.context.system;
    TorchEdits names(system, compilation.edits);
    TorchEdits types(system, compilation.edits);
    const TranslationUnit& unit = replace_torch_headers(compilation, evidence, names);
    if (unit.is_complete) {
        const StateUses state = StateUses::in(unit.own_files);
        const std::vector<WrittenToken> candidates = candidates_for_edits(unit, state, system);
        if (const auto survey = TorchSurvey::of(unit.compilation, candidates, evidence.context)) {
            const TorchSource source{*survey, state, evidence.errors};
            replace_old_names(source, names);
            remove_state(source, names);
            pass_scalar_types(source, types);
            const bool has_old_factories = has_old_factory(source, TorchEdits(system, compilation.edits));
            const bool needs_names = has_old_factories || !names.spans().empty();
            // These edits go with a repair, which must not be made without them.
            if ((needs_names || !types.spans().empty()) && !keeps_old_results(compilation))
                keep_old_results(*survey, age_of_source(source, unit, has_old_factories),
                                 needs_names ? names : types);
            reorder_factories(source, names);
        }
    }
    for (const std::optional<Finding>& refusal : {names.refusal(), types.refusal()})
        if (refusal)
            return {*refusal};
    Findings findings;
    for (const auto& repair : {names.repair(Topic::torch_names, compilation.source),
                               types.repair(Topic::torch_type, compilation.source)})
        if (repair)
            findings.push_back(*repair);
    if (!findings.empty() && link_bypasses_cudacc(system) &&
        age_by_new_names(unit.own_files) != TorchAge::since_1_6)
        return {refusal_without_link(findings[0], compilation)};
    return findings;
}

// The compiler misses a variable that the source declares, since an earlier round has removed it.
Findings explain_use_of_state(const CompileEvidence& evidence) {
    if (!is_in(Topic::torch_names, evidence.repairs, &Finding::topic))
        return {};
    for (const Diagnostic& error : evidence.errors) {
        const TranslationUnit* unit = error.unknown_name.empty() ? nullptr : evidence.unit_of(error);
        if (unit && StateUses::in(unit->own_files).variables.contains(error.unknown_name))
            return {{.verdict = Verdict::refusal,
                     .topic = Topic::torch_port,
                     .headline = fmt::format("{}: {}, and this use of {} needs a port", error.place(),
                                             torch_removed("THCState", "1.11"), error.unknown_name),
                     .reasons =
                         {"delete it: the functions of ATen/cuda/CUDAContext.h and c10/cuda need no state"},
                     .errors = {error.number}}};
    }
    return {};
}

// For a value that reaches a dispatch in a way that no edit here follows.
Findings explain_tensor_type(const CompileEvidence& evidence) {
    Strings places;
    for (const Diagnostic& error : evidence.errors)
        if (is_about_tensor_type(error) && contains(error.message, "ScalarType"))
            add_once(places, error.place());
    if (places.empty())
        return {};
    return {{Verdict::refusal,
             Topic::torch_type,
             fmt::format("{}: PyTorch takes a scalar type here, and not x.type()", some_of(places)),
             {"write x.scalar_type(), or add .scalarType() to a type that you already have"}}};
}

} // namespace

Findings update_torch_names(const CompileEvidence& evidence) {
    if (std::ranges::none_of(evidence.errors, is_about_old_torch))
        return explain_use_of_state(evidence);
    Findings findings;
    for (const Compilation& compilation : evidence.compilations.all) {
        const Diagnostic* lacks_th = find_first(evidence.errors, [](const Diagnostic& error) {
            return lacks_torch_header(error) && error.missing_header.starts_with("TH");
        });
        if (is_one_of(compilation.kind(), InputKind::cxx, InputKind::cuda))
            append(findings, update_source(compilation, evidence));
        else if (compilation.kind() == InputKind::c && lacks_th &&
                 evidence.unit_of(*lacks_th)->source() == compilation.source)
            findings.push_back(refusal_of_ffi(*lacks_th));
    }
    if (findings.empty())
        findings = explain_tensor_type(evidence);
    for (Finding& finding : findings)
        finding.errors = evidence.errors_where(is_about_old_torch);
    return findings;
}

} // namespace cudacc
