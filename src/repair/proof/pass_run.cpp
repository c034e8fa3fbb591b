#include "repair/proof/pass_run.h"

#include "command/translation.h"
#include "source/failure_signs.h"
#include "source/line_markers.h"

namespace cudacc {
namespace {

constexpr const char* k_allow_any_host = "-allow-unsupported-compiler";

// The preprocessor goes on after an #error, and stops at a missing header.
bool has_reached_the_end(const Captured& run, const std::vector<Diagnostic>& errors) {
    if (run.status.ok())
        return true;
    return !errors.empty() && !run.status.signal && !contains(run.err, "fatal") &&
           !contains(run.err, "compilation terminated");
}

} // namespace

PassRun::PassRun(const Compilation& compilation, const PreprocessorPass& pass, const CompileContext& context)
    : m_compilation(for_target(compilation, pass, context.system)), m_pass(pass), m_context(context),
      m_allows_any_host(whole_command(compilation.command(), context.system)
                            .has_flag({k_allow_any_host, "--allow-unsupported-compiler"})) {}

Strings PassRun::options(const Strings& host_options) const {
    // -dD keeps the definitions of macros. The time of day would differ from run to run.
    Strings words{"-dD", "-U__TIME__", "-U__DATE__", "-Wno-fatal-errors"};
    append(words, host_options);
    // nvcc -E shows the device's code.
    const bool has_device_passes =
        m_compilation.dialect == Dialect::nvcc && m_compilation.kind() == InputKind::cuda;
    if (has_device_passes && m_pass.side == Side::host)
        append(words, {"-UCUDA_DOUBLE_MATH_FUNCTIONS", "-U__CUDA_ARCH__"});
    if (m_pass.side == Side::device && m_pass.cuda_arch)
        append(words, {"-U__CUDA_ARCH__", fmt::format("-D__CUDA_ARCH__={}", *m_pass.cuda_arch)});
    words = for_host_compiler(m_compilation.dialect, words);
    append(words, {"-E", "-w"});
    return words;
}

Strings PassRun::key() const {
    Strings words = m_compilation.process(options({})).command;
    words.push_back(m_compilation.folder);
    return words;
}

bool PassRun::is_own(const std::string& name) const {
    return name == m_compilation.source ||
           (names_a_file(name) && !m_context.is_installed(m_compilation.path_of(name)));
}

Captured PassRun::run_in_full() const {
    return run_for_target(m_compilation, options({}), m_context.system);
}

Captured PassRun::run_directives() const {
    Compilation checked = m_compilation;
    if (!m_allows_any_host)
        std::erase(checked.options, k_allow_any_host);
    return run_for_target(checked, options({"-fdirectives-only"}), m_context.system);
}

PreprocessorRun PassRun::read(Captured result) const {
    const std::vector<Diagnostic> errors = parse_errors(result.err);
    Strings files;
    const auto own_file = [&](const std::string& name) -> const SourceFile* {
        if (names_a_file(name))
            files.push_back(name);
        if (!is_own(name))
            return nullptr;
        return &m_context.file(m_compilation.path_of(name));
    };
    PreprocessorRun parsed{Preprocessed(Contents::owning(std::move(result.out)), own_file)};
    parsed.files = std::move(files);
    parsed.is_whole = parsed.text.has_source && has_reached_the_end(result, errors);
    parsed.finds_errors = has_error_in_file(errors);
    if (!result.status.ok())
        parsed.errors = errors;
    return parsed;
}

} // namespace cudacc
