// Code that needs a later GPU than the command is for. If the user named no architecture, the least one that
// will do is added. One that the user named stands, and we say which is needed.
#include "command/architectures.h"
#include "finding/executor.h"
#include "loader/target_gpus.h"
#include "repair/proof/preprocessing.h"
#include "repair/proof/trial.h"
#include "tables/drift.h"
#include "util/pattern.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

constexpr int k_first_with_those_features = 100;

struct Requirement {
    const Diagnostic* error;
    GpuCode least;
    // The GPU that the command is for, if it is a later one that no longer has the instruction.
    int lacking_gpu = 0;
};

// Code with a suffix runs on its own GPU alone. So of those that have the instruction, it is the one that the
// command names, or else the user's.
Requirement specific_requirement(const Diagnostic& error, const std::string& targets, int named,
                                 const CompileContext& context) {
    const std::vector<GpuCode> codes =
        mapped(split_on_space(targets), [](const std::string& name) { return GpuCode::parse(name); });
    std::vector<int> wanted{named};
    if (!user_named_architecture(context))
        wanted = target_gpus(context.settings);
    if (const GpuCode* own =
            find_first(codes, [&](const GpuCode& code) { return is_in(code.number, wanted); }))
        return {&error, *own};
    return {&error, codes[0], named > codes[0].number ? named : 0};
}

std::optional<Requirement> required_by_ptxas(const CompileEvidence& evidence) {
    const Regex names_target("requires \\.target (sm_[0-9]+[af]?)");
    const Regex is_specific("'([a-z0-9_.:]*)[^']*' not supported on \\.target '(sm_[0-9]+)");
    const Regex lacks_suffix(fmt::format("({}).* not supported on \\.target '(sm_[0-9]+)'",
                                         join(drift_tables().features_of_suffix, "|")));
    std::optional<Requirement> highest;
    for (const Diagnostic& error : evidence.errors) {
        Requirement need{&error, {}};
        if (const auto groups = names_target.search(error.message))
            need.least = GpuCode::parse((*groups)[1]);
        if (const auto groups = is_specific.search(error.message))
            for (const auto& [instruction, targets] : drift_tables().specific_instructions)
                if ((*groups)[1].starts_with(instruction))
                    need = specific_requirement(error, targets, GpuCode::parse((*groups)[2]).number,
                                                evidence.context);
        if (const auto groups = lacks_suffix.search(error.message)) {
            const int named = GpuCode::parse(groups->back()).number;
            if (named >= k_first_with_those_features && !need.lacking_gpu)
                need.least = {named, "a"};
        }
        if (need.least.number &&
            (!highest || need.lacking_gpu || (!highest->lacking_gpu && need.least > highest->least)))
            highest = need;
    }
    return highest;
}

// The headers only leave out what a GPU lacks, so the error looks like any other. A trial tells them apart.
std::optional<Requirement> required_by_headers(const CompileEvidence& evidence) {
    const Regex suspect(join(drift_tables().signs_of_later_gpu, "|"));
    const Diagnostic* error = find_first(evidence.errors, [&](const Diagnostic& other) {
        return !other.file.empty() && suspect.search(other.message + other.notes);
    });
    if (!error)
        return std::nullopt;
    const std::vector<int> supported = evidence.toolkit.architectures(evidence.context.system);
    const std::vector<int> present =
        mapped(gpu_targets(evidence.command), [](const GpuTarget& target) { return target.source.number; });
    const int oldest = present.empty() ? 0 : std::ranges::min(present);
    const std::vector<int> steps = filtered(drift_tables().feature_architectures, [&](int step) {
        return step > oldest && is_in(step, supported);
    });
    const std::vector<Strings> choices =
        mapped(steps, [](int step) { return Strings{"-arch=" + GpuCode{step}.name()}; });
    // The last is tried first, so an ordinary bug costs one trial.
    if (steps.empty() || !first_that_mends(evidence, *error, {choices.back()}, {Option::architecture}))
        return std::nullopt;
    const std::optional<size_t> least = first_that_mends(evidence, *error, choices, {Option::architecture});
    return Requirement{error, {steps[least.value_or(steps.size() - 1)]}};
}

std::string reason_for(const Requirement& need) {
    if (need.error->file.empty())
        return "ptxas: " + need.error->message;
    return fmt::format("{} compiles only for {} and later", need.error->place(), need.least.name());
}

AddGpuTarget target_for(const GpuCode& code) {
    if (code.suffix.empty())
        return AddGpuTarget::for_architecture(code.number);
    return AddGpuTarget::for_code(code);
}

Finding replace_targets(const CompileEvidence& evidence, const Requirement& need, Topic topic) {
    Finding finding{.verdict = Verdict::repair,
                    .topic = topic,
                    .reasons = {reason_for(need)},
                    .errors = {need.error->number}};
    for (const GpuTarget& target : gpu_targets(evidence.command))
        append(finding.plan.fixes, removing(target.arguments));
    finding.plan.add(target_for(need.least));
    // A device link needs one architecture for all of its objects.
    const TranslationUnit* unit = evidence.unit_of(*need.error);
    if (unit && !evidence.command.has(Option::relocatable_device_code))
        finding.plan.only_source = unit->source();
    return finding;
}

// -arch=sm_90a also asks for PTX of plain compute_90, which lacks the instructions of sm_90a.
std::optional<Finding> drop_plain_ptx(const CompileEvidence& evidence, Requirement need) {
    const GpuCode named = GpuCode::parse(evidence.command.value(Option::architecture));
    const std::vector<GpuTarget> targets = gpu_targets(evidence.command);
    if (targets.size() != 1 || evidence.command.has(Option::code) || named.suffix.empty() ||
        !need.error->message.ends_with(fmt::format("not supported on .target 'sm_{}'", named.number)))
        return std::nullopt;
    need.least = {named.number, named.suffix};
    return replace_targets(evidence, need, Topic::architecture);
}

// __CUDA_ARCH__ is the same with and without the suffix.
std::string guard_for(const GpuCode& least) {
    if (least.suffix == "a")
        return fmt::format("#ifdef __CUDA_ARCH_FEAT_SM{}_ALL", least.number);
    return fmt::format("#if __CUDA_ARCH__ >= {}0", least.number);
}

std::string describe_need(const GpuCode& least) {
    if (least.suffix.empty())
        return fmt::format("the code needs {} or later", least.name());
    return "the code needs " + least.name();
}

} // namespace

Findings raise_architecture(const CompileEvidence& evidence) {
    if (!evidence.is_nvcc() || evidence.errors.empty())
        return {};
    std::optional<Requirement> need = required_by_ptxas(evidence);
    if (!need)
        need = required_by_headers(evidence);
    if (!need)
        return {};
    const std::string options =
        shell_command(added_words({.fixes = {target_for(need->least)}}, Dialect::nvcc));

    if (need->lacking_gpu)
        return {
            {Verdict::refusal,
             Topic::later_architecture,
             fmt::format("the code uses an instruction that sm_{} does not have, with or without a suffix",
                         need->lacking_gpu),
             {reason_for(*need), "that GPU needs other code: leave this kernel out of the build for it"}}};
    if (const std::optional<Finding> narrowed = drop_plain_ptx(evidence, *need))
        return {*narrowed};

    Finding refusal{
        Verdict::refusal, Topic::later_architecture, describe_need(need->least), {reason_for(*need)}};
    if (user_named_architecture(evidence.context)) {
        refusal.reasons.push_back(fmt::format(
            "cudacc keeps the architectures that the build names: write {} in place of the earlier "
            "ones, or put the code inside {}",
            options, guard_for(need->least)));
        return {refusal};
    }
    const GpuCode widest{need->least.number, need->least.suffix, GpuCode::ptx};
    for (const int gpu : target_gpus(evidence.context.settings)) {
        if (!widest.runs_on(gpu)) {
            refusal.reasons.push_back(
                fmt::format("with {} it would compile, but not run on your sm_{}", options, gpu));
            return {refusal};
        }
    }
    return {replace_targets(evidence, *need, Topic::later_architecture)};
}

} // namespace cudacc
