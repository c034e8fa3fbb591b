// Before sm_70 the threads of a warp ran in step, and old code counts on it: it shuffles without a mask,
// or passes values through memory without a barrier. On a later GPU the first does not compile, and the
// second computes wrong results. No rewriting with masks is right for all such code, but Pascal's scheduling
// is, and every later GPU gives it to PTX for compute_60.
#include "command/architectures.h"
#include "repair/architecture/device_sources.h"
#include "repair/architecture/late_review.h"
#include "repair/architecture/plain_exchanges.h"
#include "repair/architecture/source_age.h"
#include "repair/compile_evidence.h"
#include "repair/old_api/old_code.h"
#include "repair/proof/preprocessing.h"
#include "repair/proof/trial.h"
#include "source/name_uses.h"
#include "tables/drift.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

GpuCode pascal() {
    return {60, "", GpuCode::ptx};
}

bool is_before_volta(const GpuTarget& target) {
    return runs_in_lockstep(target.source.number);
}

bool has_lockstep(const CompileEvidence& evidence, const std::vector<int>& supported) {
    const std::vector<GpuTarget> targets = gpu_targets(evidence.command);
    if (is_in(Topic::warp_lockstep, evidence.repairs, &Finding::topic))
        return true;
    if (targets.empty())
        return supported.front() < drift_tables().lockstep_ends;
    return std::ranges::all_of(targets, is_before_volta);
}

// The first nvcc that took sm_70 had dropped these.
bool is_before_kepler(const GpuTarget& target) {
    constexpr int kepler = 30;
    return target.source.number > 0 && target.source.number < kepler;
}

// Without an -arch the code got nvcc's default, which was older than sm_70 until CUDA 13. A later
// architecture is the author's word that the code needs no lockstep, unless no nvcc can have built it with
// that list.
SourceAge age_for_lockstep(const CompileEvidence& evidence) {
    const CommandLine typed = whole_command(evidence.context.typed, evidence.context.system);
    const std::vector<GpuTarget> targets = gpu_targets(typed);
    if (targets.empty())
        return age_of(evidence);
    const auto is_for_calls = [](const Finding& repair) {
        return repair.topic == Topic::warp_lockstep && !repair.is_safeguard;
    };
    if (std::ranges::all_of(targets, is_before_volta) || std::ranges::any_of(targets, is_before_kepler) ||
        std::ranges::any_of(evidence.repairs, is_for_calls))
        return SourceAge::old;
    if (has_chosen_architecture(typed))
        return SourceAge::not_shown;
    return limited_by_architecture(age_of(evidence), typed);
}

// NVIDIA's own way: the same machine code, from compute_60.
std::optional<Plan> with_pascal_as_source(const CommandLine& command) {
    Plan plan;
    GpuTarget from_pascal{pascal(), {}};
    for (const GpuTarget& target : filtered(gpu_targets(command), std::not_fn(is_before_volta))) {
        if (target.source.number == 0 || !target.source.suffix.empty())
            return std::nullopt;
        append(plan.fixes, removing(target.arguments));
        for (const GpuCode& code : target.codes)
            add_once(from_pascal.codes, code.form == GpuCode::ptx ? pascal() : code);
    }
    for (const GpuTarget& kept : filtered(gpu_targets(command), is_before_volta))
        std::erase_if(from_pascal.codes, [&](const GpuCode& code) { return is_in(code, kept.codes); });
    if (!from_pascal.codes.empty())
        plan.add(AddGpuTarget{from_pascal.source, from_pascal.codes});
    return plan;
}

Finding keep_in_lockstep(const CompileEvidence& evidence, const TranslationUnit& unit,
                         const std::string& reason, const std::vector<int>& supported) {
    const std::string port = "port it to __syncwarp() and the calls that take a mask, such as __shfl_sync";
    const auto refuse = [&](const std::string& obstacle) {
        return Finding{Verdict::refusal, Topic::warp_lockstep, reason, {obstacle, port}};
    };
    if (uses_device_lto(evidence.command))
        return refuse("link-time optimisation cannot keep the scheduling from before sm_70");
    Finding finding{.verdict = Verdict::repair,
                    .topic = Topic::warp_lockstep,
                    .headline = fmt::format("compiled {} with Pascal's warp scheduling", unit.source()),
                    .reasons = {reason}};
    if (is_in(pascal().number, supported)) {
        const std::optional<Plan> plan = with_pascal_as_source(evidence.command);
        if (!plan)
            return refuse(
                "name plain architectures, such as -arch=sm_90, to have it compiled from compute_60");
        finding.plan = *plan;
    } else {
        const std::optional<ReplaceCompiler> launcher = lockstep_launcher(evidence.context);
        if (!launcher)
            return refuse("cudacc does not know whether this toolkit can still schedule a warp that way");
        finding.plan.add(*launcher);
        finding.reasons.emplace_back(
            "no option of this nvcc does that, so it ran behind nvcc-lockstep, which labels the PTX sm_60");
    }
    finding.plan.only_source = unit.source();
    return finding;
}

bool is_maskless_call(const Diagnostic& error) {
    return (error.owner.empty() && is_in(error.unknown_name, drift_tables().maskless_warp_calls)) ||
           matches("Instruction '@(vote|shfl)' without '.sync'*", error.message);
}

// Without -rdc, ptxas sees all code that a warp runs. With it, nothing brings a warp together again after a
// call, so there must be none: neither in this source, nor from another into a function that counts on
// lockstep.
bool has_no_calls(const Compilation& compilation, const CompileContext& context) {
    const std::optional<std::string> ptx = ptx_of(compilation, {}, context);
    if (!ptx)
        return false;
    PtxModule module = read_ptx(*ptx);
    for (const auto& [name, function] : module.functions)
        if (is_in("call", function.body, &PtxInstruction::opcode))
            return false;
    std::erase_if(module.functions, [](const auto& function) { return function.second.is_kernel; });
    return !evidently_needs_lockstep(module);
}

bool is_relocatable(const Compilation& compilation) {
    return compilation.command().value(Option::relocatable_device_code) == "true";
}

// ptxas names a line of its own input, so the source is searched.
std::string place_of_call(const Diagnostic& error, const TranslationUnit& unit) {
    if (!error.file.empty())
        return error.place();
    const std::vector<Place> calls = uses_of(unit, drift_tables().maskless_warp_calls);
    if (calls.empty())
        return unit.source();
    return calls[0].text();
}

} // namespace

Findings schedule_maskless_calls(const CompileEvidence& evidence) {
    const Diagnostic* error = find_first(evidence.errors, is_maskless_call);
    if (!error || !evidence.is_nvcc())
        return {};
    const TranslationUnit* unit = evidence.unit_of(*error);
    if (!unit || unit->compilation.kind() != InputKind::cuda)
        return {};
    const std::string place = place_of_call(*error, *unit);
    Finding finding = keep_in_lockstep(evidence, *unit, place + " calls a warp function without a mask",
                                       evidence.toolkit.architectures(evidence.context.system));
    if (finding.is_repair())
        finding.errors = evidence.errors_where(is_maskless_call);
    return {finding};
}

Findings review_warp_scheduling(const CompileEvidence& evidence) {
    if (!evidence.is_nvcc() || !evidence.command.has_cuda_source())
        return {};
    SourceAge age = age_for_lockstep(evidence);
    if (age == SourceAge::not_shown &&
        std::ranges::any_of(evidence.repairs, is_repair_for_old_torch, &Finding::topic) &&
        reads_like_lockstep_code(*evidence.units()[0]))
        age = SourceAge::maybe_old;
    if (age == SourceAge::not_shown)
        return {};
    const TranslationUnit& unit = *evidence.units()[0];
    const Compilation& compilation = evidence.compilations.all[0];
    if (put_off_warp_review(compilation, evidence.context))
        return {};
    const WarpUse use = warp_use_of(compilation, evidence.context);
    if (!use.sign_of_lockstep)
        return {};
    const std::vector<int> supported = evidence.toolkit.architectures(evidence.context.system);
    if (supported.empty())
        return {};
    const bool is_decided = is_in(Topic::warp_lockstep, evidence.repairs, &Finding::topic);
    if (!is_decided && (age == SourceAge::maybe_old || !user_named_architecture(evidence.context)) &&
        passes_for_new(compilation, use, age, evidence.context))
        return {};
    if (!has_lockstep(evidence, supported)) {
        const Finding finding =
            keep_in_lockstep(evidence, unit, reason_for_lockstep(use.sign_of_lockstep->text()), supported);
        if (use.certainty == Certainty::remote &&
            !(finding.is_repair() && can_have_lockstep(compilation, evidence.context)))
            return {};
        return {finding};
    }
    if (use.needs_more_than_lockstep())
        return {mend_plain_exchanges(compilation, use, evidence.context)};

    if (use.certainty != Certainty::evident || !is_relocatable(compilation) ||
        has_no_calls(compilation, evidence.context) || fails_to_compile(compilation, evidence.context))
        return {};
    return {{.verdict = Verdict::repair,
             .topic = Topic::warp_lockstep,
             .headline = fmt::format("kept {} relocatable", unit.source()),
             .reasons = {reason_for_lockstep(use.sign_of_lockstep->text())},
             .assumption = k_relocatable_lockstep_assumption,
             .lasting = Advice{"add __syncwarp() where a warp's threads share memory"}}};
}

} // namespace cudacc
