// Another architecture changes __CUDA_ARCH__, and with it the branches that device code takes. Each GPU's old
// text is compared with its new one.
//
// A branch that only later GPUs take is the author's own word for them. That does not cover code that
// vanishes, a fallback that is reached only because == no longer holds, or a constant or type on which host
// and device agreed before (host_device_split.h).
//
// Old code that names no architecture gets a new one too, without any repair: nvcc's default has moved.
#include "repair/proof/architecture.h"

#include "repair/architecture/source_age.h"
#include "repair/proof/host_device_split.h"
#include "repair/proof/original_text.h"
#include "repair/proof/successions.h"

namespace cudacc {
namespace {

constexpr int k_first_cuda_arch = 100;
// nvcc's default up to CUDA 12. Up to CUDA 6 it was the first.
constexpr int k_last_old_default = 520;

class ArchitectureJudge {
public:
    ArchitectureJudge(const Comparison& comparison, const Succession& succession)
        : m_comparison(comparison), m_succession(succession), m_before(run_with(succession.old_value)),
          m_after(comparison.own_text_after(succession.pass)),
          m_host(comparison.own_text_after(comparison.passes[0])) {}

    std::optional<Finding> judge() const {
        if (!m_before.is_whole || !m_after.is_whole || !m_host.is_whole)
            return m_comparison.doubt_for_lack_of_text();
        const std::vector<TextChange> changes = changes_between(m_before.text, m_after.text);
        if (changes.empty())
            return std::nullopt;
        if (m_succession.new_value < m_succession.old_value)
            return doubt(changes[0], "loses its code for later GPUs", "the host never counts on that code",
                         "port the calls without a mask, such as __shfl, to __shfl_sync and the like");

        const PreprocessorRun& earliest = run_with(k_first_cuda_arch);
        if (!earliest.is_whole)
            return m_comparison.doubt_for_lack_of_text();
        for (const TextChange& change : changes)
            if (uses_value(change))
                return doubt(change, "uses that value outside an #if", "that code is right for the new value",
                             "check that code, and name the new architecture");
        for (const TextChange& change : changes)
            if (std::optional<Finding> refusal = refuse_if_for_certain_gpus(change, earliest.text))
                return refusal;
        if (std::optional<Finding> split = judge_splits())
            return split;
        for (const TextChange& change : changes)
            if (std::optional<Finding> finding = judge_branch(change, changes, earliest.text))
                return finding;
        return std::nullopt;
    }

    std::optional<Finding> judge_splits() const {
        if (!m_before.is_whole || !m_after.is_whole || !m_host.is_whole)
            return m_comparison.doubt_for_lack_of_text();
        const SplitFinder finder(m_host.text, m_before.text, m_after.text, m_comparison.after.source);
        for (const TextChange& change : changes_between(m_before.text, m_after.text))
            if (finder.is_split(change))
                return doubt(
                    change, "changes for the device, while the host keeps the old text",
                    "the host does not count on the device's constants and types being its own",
                    "use one value on both sides, or let the host ask for the GPU's compute capability");
        return std::nullopt;
    }

private:
    const PreprocessorRun& run_with(int cuda_arch) const {
        PreprocessorPass pass = m_succession.pass;
        pass.cuda_arch = cuda_arch;
        return m_comparison.own_text_before(pass);
    }

    static bool are_all_in(const std::vector<const OwnLine*>& lines, const Preprocessed& text) {
        return std::ranges::all_of(lines, [&](const OwnLine* line) { return text.has(*line); });
    }

    std::optional<Finding> refuse_if_for_certain_gpus(const TextChange& change,
                                                      const Preprocessed& earliest) const {
        if (!change.after.empty() || are_all_in(change.before, earliest))
            return std::nullopt;
        return Finding{Verdict::refusal,
                       Topic::architecture,
                       describe(change, "is only for certain GPUs, and would vanish"),
                       {"add a branch for the new value, or an #else"}};
    }

    std::optional<Finding> judge_branch(const TextChange& change, const std::vector<TextChange>& all,
                                        const Preprocessed& earliest) const {
        // Outside functions, #if __CUDA_ARCH__ < 600 supplies what later GPUs have built in.
        if (change.after.empty() && !are_whole_declarations(change.before, m_before.text) &&
            !has_other_branch_nearby(change, all))
            return doubt(change, "vanishes, and nothing takes its place", "later GPUs need nothing there",
                         "add an #else there");
        if (!change.after.empty() && are_all_in(change.after, earliest))
            return doubt(change, "is replaced by a fallback that was not written for later GPUs",
                         "that fallback is right for them too", "add a branch for the new value");
        return std::nullopt;
    }

    // `if (__CUDA_ARCH__ >= 300)` says the same as the #if would.
    bool uses_value(const TextChange& change) const {
        if (!is_in("__CUDA_ARCH__", change.macros))
            return false;
        const std::string value = std::to_string(m_succession.new_value);
        for (const OwnLine* line : change.after)
            for (size_t i = 0; i < line->tokens.size(); i++)
                if (line->tokens[i].text == value &&
                    (i + 1 == line->tokens.size() || line->tokens[i + 1].text != ">="))
                    return true;
        return false;
    }

    // The same function has another #if, with the code for later GPUs.
    bool has_other_branch_nearby(const TextChange& vanished, const std::vector<TextChange>& all) const {
        const size_t function = vanished.before[0]->scope.function;
        for (const TextChange& change : all) {
            if (change.after.empty() || !change.before.empty() || change.position == 0)
                continue;
            const OwnLine* neighbour = m_before.text.find(m_after.text.lines[change.position - 1].key);
            if (function != 0 && neighbour && neighbour->scope.function == function)
                return true;
        }
        return false;
    }

    std::string describe(const TextChange& change, std::string_view what_happens) const {
        return fmt::format("as __CUDA_ARCH__ goes from {} to {}, the code at {} {}", m_succession.old_value,
                           m_succession.new_value, change.place().text(), what_happens);
    }

    Finding doubt(const TextChange& change, std::string_view what_happens, const std::string& assumption,
                  const std::string& advice) const {
        return m_comparison.doubt(describe(change, what_happens), assumption, advice);
    }

    const Comparison& m_comparison;
    const Succession& m_succession;
    const PreprocessorRun& m_before;
    const PreprocessorRun& m_after;
    const PreprocessorRun& m_host;
};

std::optional<Finding> judge_repairs(const CompileEvidence& evidence) {
    const std::optional<Comparison> comparison = Comparison::of(TextEffect::architecture, evidence);
    if (!comparison)
        return std::nullopt;
    for (const Succession& succession :
         successions_between(comparison->before, comparison->after, evidence.context)) {
        if (succession.old_value == succession.new_value || keeps_original_text(*comparison, succession.pass))
            continue;
        if (std::optional<Finding> finding = ArchitectureJudge(*comparison, succession).judge())
            return finding;
    }
    return std::nullopt;
}

} // namespace

std::optional<Finding> judge_old_defaults(const Compilation& compilation, const CompileEvidence& evidence) {
    // Libraries have their own names for it, such as CUB_PTX_ARCH.
    if (!may_mention(compilation, "_ARCH", evidence.context))
        return std::nullopt;
    const std::optional<Comparison> comparison = Comparison::of_unrepaired(
        {.topic = Topic::architecture,
         .headline =
             fmt::format("compiled {} for a later GPU than the nvcc of its time did", compilation.source)},
        compilation, evidence);
    if (!comparison)
        return std::nullopt;

    const PreprocessorPass& pass = comparison->passes.back();
    const int new_value = cuda_arch_of(compilation, pass, evidence.context);
    const Succession from_last{k_last_old_default, new_value, pass};
    if (std::optional<Finding> finding = ArchitectureJudge(*comparison, from_last).judge())
        return finding;
    // Nothing tells how old the program is, and on the first GPUs both sides agreed the most.
    const Succession from_first{k_first_cuda_arch, new_value, pass};
    return ArchitectureJudge(*comparison, from_first).judge_splits();
}

Findings prove_architecture(const CompileEvidence& evidence) {
    if (!evidence.is_nvcc() || !evidence.command.has_cuda_source())
        return {};
    if (const std::optional<Finding> finding = judge_repairs(evidence))
        return {*finding};
    if (age_of(evidence) != SourceAge::old || user_named_architecture(evidence.context))
        return {};
    if (const std::optional<Finding> finding = judge_old_defaults(evidence.compilations.all[0], evidence))
        return {*finding};
    return {};
}

} // namespace cudacc
