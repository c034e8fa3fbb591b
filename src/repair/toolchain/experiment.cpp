#include "repair/toolchain/experiment.h"

#include "toolchain/programs.h"
#include "util/pattern.h"

namespace cudacc {

Experiment::Experiment(Compilation compilation, const CompileContext& context)
    : m_compilation(std::move(compilation)), m_context(&context) {}

// nvcc includes its runtime's headers by itself, and a kernel makes it run every step.
Experiment Experiment::on_empty_source() const {
    Experiment changed = *this;
    Compilation& compilation = changed.m_compilation;
    compilation.source = m_context->scratch + "/empty" + extension_of(m_compilation.source);
    compilation.edits = {};
    std::string text = "void empty(void) {}\n";
    if (compilation.kind() == InputKind::cuda)
        text = "__global__ " + text;
    m_context->system.write_file(compilation.source, text);
    return changed;
}

Experiment Experiment::with_arguments(const std::vector<Argument>& arguments) const {
    Experiment changed = *this;
    changed.m_compilation.options = CommandLine{m_compilation.dialect, arguments}.words();
    return changed;
}

Experiment Experiment::with_options(const Strings& options) const {
    Experiment changed = *this;
    append(changed.m_compilation.options, options);
    return changed;
}

Experiment Experiment::without(Option option) const {
    CommandLine command = m_compilation.command();
    command.remove(option);
    return with_arguments(command.arguments);
}

Experiment Experiment::without_variable(const std::string& name) const {
    Experiment changed = *this;
    changed.m_environment[name] = std::nullopt;
    return changed;
}

Experiment Experiment::with_compiler(const std::string& compiler) const {
    Experiment changed = *this;
    changed.m_compilation.compiler = compiler;
    return changed;
}

Experiment Experiment::with_host_compiler(const std::string& compiler) const {
    return without(Option::host_compiler).with_options({"-ccbin", compiler});
}

Captured Experiment::run_process(Process process) const {
    for (const auto& [name, value] : m_environment)
        process.environment[name] = value;
    return m_context->system.capture(std::move(process));
}

Captured Experiment::run() const {
    return run_process(m_compilation.process_for_object(m_context->scratch + "/experiment.o", {}));
}

std::optional<InstalledNvcc> Experiment::other_nvcc_that_passes() const {
    for (const InstalledNvcc& other : other_nvccs(m_compilation.compiler, m_context->system))
        if (with_compiler(other.path).passes())
            return other;
    return std::nullopt;
}

std::string Experiment::output_of(const Strings& options) const {
    return run_process(m_compilation.process(options)).out;
}

std::optional<Experiment> experiment_for(const CompileEvidence& evidence) {
    static const Regex failed_link("ld returned|linker command failed|nvlink (fatal|error)");
    const std::vector<Compilation>& all = evidence.compilations.all;
    if (all.empty() || !evidence.run.foreseen.empty() || failed_link.search(evidence.run.messages))
        return std::nullopt;
    // Of several sources, a CUDA source uses the most tools.
    const Compilation* failed =
        find_first(all, [](const Compilation& one) { return one.kind() == InputKind::cuda; });
    if (!failed)
        failed = all.data();
    if (!failed->is_in_c_family())
        return std::nullopt;
    return Experiment(*failed, evidence.context);
}

bool is_in_users_code(const Diagnostic& error, const CompileEvidence& evidence) {
    return !error.file.empty() && !matches("*@(tmpxft_|.cudafe1.)*", error.file) &&
           evidence.is_project_file(error.file);
}

std::string host_compiler_of(const CompileEvidence& evidence) {
    if (!evidence.is_nvcc())
        return evidence.compiler;
    System& system = evidence.context.system;
    std::string named = host_compiler_in(evidence.command);
    if (named.empty())
        named = system.variable("NVCC_CCBIN");
    if (system.is_folder(named))
        named = in_folder(named, "gcc");
    if (!named.empty())
        return find_real_program(named);
    // nvcc puts its own folder first on PATH.
    std::string beside_nvcc = in_folder(folder_of(evidence.compiler), "gcc");
    if (system.is_file(beside_nvcc))
        return beside_nvcc;
    return find_real_program("gcc");
}

std::vector<HostCompiler> other_host_compilers(const CompileEvidence& evidence) {
    System& system = evidence.context.system;
    const std::string own = host_compiler_of(evidence);
    std::vector<std::pair<bool, int>> seen{
        {is_clang(own), leading_number(system.capture({{own, "-dumpversion"}}).out)}};
    std::vector<HostCompiler> others;
    for (const HostCompiler& compiler : survey_host_compilers(evidence.toolkit, "", system)) {
        const std::pair kind(is_clang(compiler.path), leading_number(compiler.version));
        if (!compiler.accepted || is_in(kind, seen))
            continue;
        seen.push_back(kind);
        others.push_back(compiler);
    }
    return others;
}

} // namespace cudacc
