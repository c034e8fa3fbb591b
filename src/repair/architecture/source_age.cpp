#include "repair/architecture/source_age.h"

#include "command/architectures.h"
#include "journal/age_marks.h"
#include "repair/architecture/lockstep_signs.h"
#include "repair/old_api/old_code.h"
#include "source/name_uses.h"
#include "tables/drift.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// Repairs that old programs often need, and new ones sometimes.
bool suggests_age(Topic topic) {
    using enum Topic;
    return is_one_of(topic, language_standard, lax_c, literal_suffix, macro_clash, missing_include,
                     old_opencv, old_sdk, template_body);
}

bool suggests_age_in_journal(const std::string& name) {
    const std::optional<Topic> topic = topic_named(name);
    return topic && suggests_age(*topic);
}

bool includes_sdk_of_cuda_4(const TranslationUnit& unit) {
    return std::ranges::any_of(unit.paths, [](const std::string& path) {
        return matches_any(drift_tables().headers_of_cuda_4_sdk, file_name(path));
    });
}

// Its author knew of GPUs after Pascal.
bool has_branch_for_later_gpus(const Compilation& compilation, const CompileContext& context) {
    const std::vector<int> supported = context.toolkit.architectures(context.system);
    if (!supported.empty() && supported.front() < drift_tables().lockstep_ends)
        return false;
    const std::optional<ReplaceCompiler> launcher = lockstep_launcher(context);
    return launcher && !has_same_text_in_lockstep(compilation, *launcher, context);
}

} // namespace

bool has_chosen_architecture(const CommandLine& command) {
    const std::string as_cmake_spells_default =
        fmt::format("--generate-code=arch=compute_{0},code=[compute_{0},sm_{0}]", k_default_since_cuda_13);
    return std::ranges::any_of(gpu_targets(command), [&](const GpuTarget& target) {
        return target.arguments.size() != 1 || target.arguments[0].words != Strings{as_cmake_spells_default};
    });
}

SourceAge limited_by_architecture(SourceAge age, const CommandLine& command) {
    if (gpu_targets(command).empty())
        return age;
    return std::min(age, SourceAge::maybe_old);
}

SourceAge age_of(const CompileEvidence& evidence) {
    if (evidence.is_old_program)
        return SourceAge::old;
    if (std::ranges::none_of(evidence.repairs, suggests_age, &Finding::topic))
        return SourceAge::not_shown;
    return includes_sdk_of_cuda_4(*evidence.units()[0]) ? SourceAge::old : SourceAge::maybe_old;
}

SourceAge age_of(const Compilation& compilation, const Strings& repairs, const CompileContext& context) {
    if (shows_old_code_in_journal(repairs))
        return SourceAge::old;
    const bool got_lockstep = is_in(row_of(Topic::warp_lockstep).name, repairs);
    if (!got_lockstep && std::ranges::none_of(repairs, suggests_age_in_journal))
        return SourceAge::not_shown;
    const TranslationUnit& unit = context.unit(compilation);
    // Without an -arch or a call that has no mask, lockstep only followed from another sign.
    const bool chose_lockstep = got_lockstep && (has_chosen_architecture(compilation.command()) ||
                                                 !uses_of(unit, drift_tables().maskless_warp_calls).empty());
    return chose_lockstep || includes_sdk_of_cuda_4(unit) ? SourceAge::old : SourceAge::maybe_old;
}

bool is_repair_for_old_torch(Topic topic) {
    return is_one_of(topic, Topic::torch_names, Topic::torch_type);
}

bool reads_like_lockstep_code(const TranslationUnit& unit) {
    return has_sign_of_lockstep(unit.own_files) && uses_of(unit, drift_tables().names_after_lockstep).empty();
}

bool shows_old_code_in_journal(const Strings& repairs) {
    Findings findings;
    for (const std::string& name : repairs)
        if (const std::optional<Topic> topic = topic_named(name))
            findings.push_back({.topic = *topic, .is_safeguard = true});
    // The journal keeps no plans, only whether one of them showed age.
    if (is_in(k_age_mark, repairs) &&
        std::ranges::any_of(findings, may_replace_vanished_compiler, &Finding::topic))
        return true;
    return shows_old_code(findings);
}

bool passes_for_new(const Compilation& compilation, const WarpUse& use, SourceAge age,
                    const CompileContext& context) {
    if (age == SourceAge::old)
        return use.certainty <= Certainty::unclear_in_global &&
               has_branch_for_later_gpus(compilation, context);
    // Nothing but the kernel itself could show that it is old, and one with an unclear exchange does not.
    return use.certainty <= Certainty::unclear_in_global || is_written_for_later_gpus(compilation, context) ||
           has_branch_for_later_gpus(compilation, context);
}

} // namespace cudacc
