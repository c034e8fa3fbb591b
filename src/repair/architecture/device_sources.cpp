#include "repair/architecture/device_sources.h"

#include "repair/proof/preprocessing.h"
#include "settings/installation.h"
#include "source/name_uses.h"
#include "tables/drift.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// Debian has the toolkit's headers among all others, in /usr/include.
bool is_toolkits_or_ours(const std::string& path, const CompileContext& context) {
    const std::string real = context.system.real_path(path);
    const std::string folder = context.system.real_path(context.toolkit.include_folder) + "/";
    if (!real.starts_with(folder))
        return is_shipped_file(real);
    const std::string name = real.substr(folder.size());
    return !contains(name, "/") || matches_any(drift_tables().toolkit_headers, name);
}

// may_mention does not look at installed headers.
bool other_library_mentions(const Strings& words, const Compilation& compilation,
                            const CompileContext& context) {
    return std::ranges::any_of(context.unit(compilation).paths, [&](const std::string& path) {
        const Contents header = context.system.read_or_empty(compilation.path_of(path));
        const auto has_it = [&](const std::string& word) { return contains(header.bytes, word); };
        return std::ranges::all_of(words, has_it) && !is_toolkits_or_ours(compilation.path_of(path), context);
    });
}

bool names_maskless_call(const Compilation& compilation, const CompileContext& context) {
    return !uses_of(context.unit(compilation), drift_tables().maskless_warp_calls).empty();
}

// Not `asm volatile`, unless its text has the word too.
bool has_volatile_qualifier(const SourceFile& file) {
    for (size_t i = 0; i < file.tokens.size(); i++)
        if (contains(file.text_at(i), "volatile") &&
            !is_one_of(file.text_at(i - 1), "asm", "__asm", "__asm__"))
            return true;
    return false;
}

bool may_name_volatile_memory(const Compilation& compilation, const CompileContext& context) {
    const TranslationUnit& unit = context.unit(compilation);
    return !unit.is_complete || contains(join(compilation.options), "volatile") ||
           std::ranges::any_of(unit.own_files, has_volatile_qualifier);
}

bool embeds_optimised_ptx(const CommandLine& command) {
    if (uses_device_lto(command) || std::ranges::any_of(command.expanded_words(), is_device_debug_option))
        return false;
    const std::vector<GpuTarget> targets = gpu_targets(command);
    return targets.empty() || std::ranges::any_of(targets, [](const GpuTarget& target) {
               return target.source.number != 0 && is_in(GpuCode::ptx, target.codes, &GpuCode::form);
           });
}

} // namespace

bool is_of_modern_library(const std::string& path, const CompileContext& context) {
    return matches_any(drift_tables().headers_after_lockstep, path) && context.is_installed(path);
}

bool may_have_own_device_code(const Compilation& compilation, const CompileContext& context) {
    const auto may_hold_kernels = [&](const std::string& path) {
        return path != compilation.source && matches("*.@(cu|cuh|inl)", path) &&
               !is_of_modern_library(path, context);
    };
    for (const std::string& sign : drift_tables().signs_of_device_code)
        if (may_mention(compilation, sign, context))
            return true;
    return std::ranges::any_of(context.unit(compilation).paths, may_hold_kernels);
}

bool may_change_in_lockstep(const Compilation& compilation, const CompileContext& context) {
    for (const std::string& sign : drift_tables().signs_of_architecture_test)
        if (may_mention(compilation, sign, context))
            return true;
    return names_maskless_call(compilation, context) ||
           other_library_mentions({"__CUDA_ARCH"}, compilation, context);
}

bool embeds_telling_ptx(const Compilation& compilation, const CompileContext& context) {
    if (!embeds_optimised_ptx(whole_command(compilation.command(), context.system)))
        return false;
    // Without lines, volatile code that a kernel of CUB has inlined cannot be told from CUB's own.
    if (may_name_volatile_memory(compilation, context) ||
        other_library_mentions({"__device__", "volatile"}, compilation, context))
        return false;
    return !may_mention(compilation, "__shared__", context) && !may_change_in_lockstep(compilation, context);
}

bool is_device_debug_option(const std::string& option) {
    return is_one_of(option, "-G", "--device-debug");
}

bool uses_device_lto(const CommandLine& command) {
    return command.has_flag({"-dlto", "--dlink-time-opt", "-lto", "--lto"}) ||
           std::ranges::any_of(gpu_targets(command), [](const GpuTarget& target) {
               return is_in(GpuCode::lto, target.codes, &GpuCode::form);
           });
}

} // namespace cudacc
