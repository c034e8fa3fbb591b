#include "repair/proof/preprocessing.h"

#include "command/redirection.h"
#include "command/translation.h"
#include "repair/proof/own_text.h"
#include "repair/proof/pass_run.h"

namespace cudacc {
namespace {

bool has_device_passes(const Compilation& compilation) {
    return compilation.dialect == Dialect::nvcc && compilation.kind() == InputKind::cuda;
}

// -arch=all stands for its two ends, and -arch=native for whatever nvcc makes of it.
std::vector<GpuCode> virtual_architectures(const Compilation& compilation, const CompileContext& context) {
    const CommandLine command = whole_command(compilation.command(), context.system);
    std::vector<GpuCode> targets;
    for (const GpuTarget& target : gpu_targets(command))
        add_once(targets, target.source);
    if (command.value(Option::architecture).starts_with("all")) {
        const std::vector<int> supported = context.toolkit.architectures(context.system);
        if (!supported.empty())
            targets = {{supported.front(), "", GpuCode::ptx}, {supported.back(), "", GpuCode::ptx}};
    }
    if (targets.empty())
        targets.emplace_back();
    return targets;
}

const Macro& macro_of_host(const Compilation& compilation, std::string_view name,
                           const CompileContext& context) {
    return own_text(compilation, passes_of(compilation, context)[0], context).text.macro(name);
}

} // namespace

CommandLine whole_command(const CommandLine& command, System& system) {
    CommandLine whole = command;
    if (command.dialect == Dialect::nvcc) {
        whole.insert(0, split_on_space(system.variable("NVCC_PREPEND_FLAGS")));
        whole.add(split_on_space(system.variable("NVCC_APPEND_FLAGS")));
    }
    return whole;
}

bool user_named_architecture(const CompileContext& context) {
    return !gpu_targets(whole_command(context.typed, context.system)).empty();
}

std::vector<PreprocessorPass> passes_of(const Compilation& compilation, const CompileContext& context) {
    if (!has_device_passes(compilation))
        return {{}};
    const std::vector<GpuCode> targets = virtual_architectures(compilation, context);
    std::vector<PreprocessorPass> passes{{Side::host, targets[0]}};
    for (const GpuCode& target : targets)
        passes.push_back({Side::device, target});
    return passes;
}

Compilation for_target(Compilation compilation, const PreprocessorPass& pass, System& system) {
    CommandLine command = without_side_outputs(whole_command(compilation.command(), system));
    for (const Option option : {Option::architecture, Option::code, Option::gencode})
        command.remove(option);
    // These change the form of the preprocessor's output, or of the object.
    std::erase_if(command.arguments, [](const Argument& argument) {
        return is_one_of(argument.words[0], "-P", "-C", "-CC", "-dM", "-dlto", "--dlink-time-opt");
    });
    if (pass.target.number != 0)
        command.add({"-arch=" + pass.target.name()});
    // The host compiler from before a repair may be one that nvcc rejects.
    if (command.dialect == Dialect::nvcc)
        command.add({"-allow-unsupported-compiler"});
    compilation.options = command.expanded_words();
    return compilation;
}

Compilation without_arguments(Compilation compilation, bool (*is_dropped)(const Argument&)) {
    CommandLine command = compilation.command();
    CommandLine host_command = CommandLine::parse(Dialect::gcc, command.host_words());
    command.remove(Option::host_options);
    std::erase_if(command.arguments, is_dropped);
    std::erase_if(host_command.arguments, is_dropped);
    command.add(for_host_compiler(command.dialect, host_command.words()));
    compilation.options = command.words();
    return compilation;
}

Captured run_for_target(const Compilation& compilation, const Strings& more, System& system) {
    Process process = compilation.process(more);
    process.environment["NVCC_PREPEND_FLAGS"] = std::nullopt;
    process.environment["NVCC_APPEND_FLAGS"] = std::nullopt;
    return system.capture(process);
}

std::optional<std::string> ptx_of(const Compilation& compilation, Strings more,
                                  const CompileContext& context) {
    const std::string output = context.scratch + "/trial.ptx";
    append(more, {"-ptx", "-w", "-o", output});
    const Compilation single = for_target(compilation, passes_of(compilation, context)[0], context.system);
    if (!run_for_target(single, more, context.system).status.ok())
        return std::nullopt;
    return std::string(context.system.read_or_empty(output).bytes);
}

const PreprocessorRun& preprocess(const Compilation& compilation, const PreprocessorPass& pass,
                                  const CompileContext& context) {
    const PassRun run(compilation, pass, context);
    const Strings key = run.key();
    if (!context.known_runs.contains(key))
        context.known_runs.emplace(key, run.read(run.run_in_full()));
    return context.known_runs.at(key);
}

bool may_read(const Compilation& compilation, const std::string& path, const CompileContext& context) {
    const auto is_that_file = [&](const std::string& name) {
        return context.system.same_file(compilation.path_of(name), path);
    };
    return std::ranges::any_of(passes_of(compilation, context), [&](const PreprocessorPass& pass) {
        const PreprocessorRun& run = preprocess(compilation, pass, context);
        return !run.is_whole || std::ranges::any_of(run.files, is_that_file);
    });
}

bool may_mention(const Compilation& compilation, std::string_view text, const CompileContext& context) {
    const TranslationUnit& unit = context.unit(compilation);
    const auto has_it = [&](const SourceFile& file) { return contains(file.contents.bytes, text); };
    return !unit.is_complete || contains(join(compilation.options), text) ||
           std::ranges::any_of(unit.own_files, has_it);
}

int standard_in_force(const Compilation& compilation, const CompileContext& context) {
    const Macro& macro = macro_of_host(compilation, "__cplusplus", context);
    if (macro.definitions.empty())
        return 0;
    return Standard::year_of_macro(leading_number(macro.definitions[0]));
}

bool is_compiled_by_clang(const Compilation& compilation, const CompileContext& context) {
    return !macro_of_host(compilation, "__clang__", context).definitions.empty();
}

} // namespace cudacc
