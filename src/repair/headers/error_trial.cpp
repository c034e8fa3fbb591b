#include "repair/headers/error_trial.h"

#include "repair/proof/preprocessing.h"

namespace cudacc {
namespace {

// How far the compiler may go, the cheapest first. nvcc's front end finds most errors of the host's code too.
Strings stages_of(const Compilation& compilation) {
    if (compilation.dialect != Dialect::nvcc)
        return {"-fsyntax-only"};
    if (compilation.kind() == InputKind::cuda)
        return {"-ptx", "-c"};
    return {"-c"};
}

auto count_on_line_of(const Diagnostic& wanted, const std::vector<Diagnostic>& errors) {
    return std::ranges::count_if(errors, [&](const Diagnostic& error) {
        return error.place() == wanted.place() || is_in(wanted.place(), error.expansions, &Place::text);
    });
}

// Whether a token of the line is still at fault, under another message.
bool is_reworded(const Diagnostic& wanted, const std::vector<Diagnostic>& before,
                 const std::vector<Diagnostic>& after) {
    const auto is_on_line = [&](const Diagnostic& error) { return error.place() == wanted.place(); };
    const std::vector<Diagnostic> old = filtered(before, is_on_line);
    return std::ranges::any_of(filtered(after, is_on_line), [&](const Diagnostic& error) {
        return error.column > 0 && is_in(error.column, old, &Diagnostic::column) &&
               !is_in(error.message, old, &Diagnostic::message);
    });
}

} // namespace

Compilation with_fixes(const Compilation& compilation, const Fixes& fixes) {
    return with_options(Origin{compilation}, fixes).compilation;
}

Compilation with_source_text(Compilation compilation, const std::string& name, const std::string& text,
                             const CompileContext& context) {
    compilation.source = in_folder(context.scratch, name + extension_of(compilation.source));
    context.system.write_file(compilation.source, text);
    return compilation;
}

bool ends_compile(const Diagnostic& error) {
    return error.file.empty() || !error.missing_header.empty();
}

bool has_claimed_errors(const CompileEvidence& evidence) {
    return evidence.errors.size() != parse_errors(evidence.run.messages).size();
}

ErrorTrial::ErrorTrial(const Compilation& compilation, const CompileEvidence& evidence)
    : m_evidence(evidence), m_compilation(for_target(compilation, passes_of(compilation, evidence.context)[0],
                                                     evidence.context.system)) {
    for (const std::string& stage : stages_of(compilation)) {
        m_stage = stage;
        m_errors = errors_of(m_compilation).value_or(std::vector<Diagnostic>());
        if (!m_errors.empty())
            break;
    }
}

std::optional<std::vector<Diagnostic>> ErrorTrial::errors_of(const Compilation& compilation) const {
    const Strings options{m_stage, "-o", m_evidence.context.scratch + "/error-trial.out"};
    const Captured run = run_for_target(compilation, options, m_evidence.context.system);
    std::vector<Diagnostic> errors = parse_errors(run.err);
    if (!run.status.ok() && errors.empty())
        return std::nullopt;
    return errors;
}

// A new error in an installed header, or a missing header, may hide all that follow.
bool ErrorTrial::has_stopped_early(const std::vector<Diagnostic>& errors) const {
    if (errors.empty() || count_on_line_of(errors[0], m_errors) > 0)
        return false;
    const Diagnostic& first = errors[0];
    return ends_compile(first) || (!m_evidence.is_project_file(first.file) && first.unknown_name.empty() &&
                                   first.expansions.empty() && !contains(first.message, "incomplete"));
}

bool ErrorTrial::mends(const std::vector<Diagnostic>& errors, const Fixes& fixes, Lines lines) {
    const auto is_in_control = [&](const Diagnostic& error) { return count_on_line_of(error, m_errors) > 0; };
    if (std::ranges::none_of(errors, is_in_control))
        return false;

    const Compilation changed = with_fixes(m_compilation, fixes);
    const std::optional<std::vector<Diagnostic>> left = errors_of(changed);
    if (!left || has_stopped_early(*left))
        return false;
    const auto is_gone = [&](const Diagnostic& error) {
        return count_on_line_of(error, *left) < count_on_line_of(error, m_errors) &&
               !is_reworded(error, m_errors, *left);
    };
    if (std::ranges::none_of(errors, is_gone) ||
        (lines == Lines::each && !std::ranges::all_of(errors, is_gone)))
        return false;
    m_compilation = changed;
    m_errors = *left;
    return true;
}

bool ErrorTrial::compiles_with(const Fixes& fixes) const {
    ErrorTrial whole = *this;
    if (m_stage == "-ptx")
        whole.m_stage = "-c";
    const std::optional<std::vector<Diagnostic>> errors = whole.errors_of(with_fixes(m_compilation, fixes));
    return errors && errors->empty();
}

bool ErrorTrial::still_objects_to(std::string_view name) const {
    return is_in(name, m_errors, &Diagnostic::unknown_name);
}

} // namespace cudacc
