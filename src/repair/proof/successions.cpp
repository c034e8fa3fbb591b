#include "repair/proof/successions.h"

#include "repair/proof/own_text.h"

namespace cudacc {
namespace {

// What nvcc-lockstep sets, whatever the target.
constexpr int k_lockstep_cuda_arch = 600;

// Nothing if all values are beyond the GPU.
std::optional<int> value_for_gpu(int gpu, const std::vector<int>& values) {
    const std::vector<int> fitting = filtered(values, [&](int value) { return value <= gpu * 10; });
    if (fitting.empty())
        return std::nullopt;
    return std::ranges::max(fitting);
}

std::vector<int> old_values_of(const Compilation& before, const CompileContext& context) {
    std::vector<int> values;
    for (const PreprocessorPass& pass : passes_of(before, context)) {
        // A misspelt number such as 8.6 has never been compiled.
        if (pass.side == Side::host || pass.target.suffix.starts_with('.'))
            continue;
        const bool is_nvccs_choice = pass.target.number == 0;
        if (is_nvccs_choice)
            values.push_back(cuda_arch_of(before, pass, context));
        else
            values.push_back(pass.target.number * 10);
    }
    return values;
}

} // namespace

int cuda_arch_of(const Compilation& compilation, const PreprocessorPass& pass,
                 const CompileContext& context) {
    if (!compilation.launcher.empty())
        return k_lockstep_cuda_arch;
    const Macro& macro = own_text(compilation, pass, context).text.macro("__CUDA_ARCH__");
    return macro.definitions.empty() ? 0 : leading_number(macro.definitions.back());
}

std::vector<Succession> successions_between(const Compilation& before, const Compilation& after,
                                            const CompileContext& context) {
    const std::vector<int> old_values = old_values_of(before, context);
    const std::vector<PreprocessorPass> passes = passes_of(after, context);
    std::vector<Succession> successions;
    for (const int gpu : context.toolkit.architectures(context.system)) {
        const PreprocessorPass* chosen = nullptr;
        for (const PreprocessorPass& pass : passes)
            if (pass.side == Side::device && pass.target.number <= gpu &&
                (!chosen || pass.target.number > chosen->target.number))
                chosen = &pass;
        const std::optional<int> old_value = value_for_gpu(gpu, old_values);
        if (!chosen || !old_value)
            continue;
        const int new_value = cuda_arch_of(after, *chosen, context);
        const auto is_same = [&](const Succession& other) {
            return other.old_value == *old_value && other.new_value == new_value;
        };
        if (std::ranges::none_of(successions, is_same))
            successions.push_back({*old_value, new_value, *chosen});
    }
    return successions;
}

} // namespace cudacc
