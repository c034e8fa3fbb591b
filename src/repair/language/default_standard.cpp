// No table lists the errors. The source is compiled under both standards, and the errors are compared.
#include "repair/language/default_standard.h"

#include "repair/headers/error_trial.h"
#include "repair/language/lax_errors.h"
#include "repair/language/trial_errors.h"
#include "repair/proof/preprocessing.h"

namespace cudacc {
namespace {

constexpr int k_c17_version = 201710;

struct FormerDefault {
    std::string option;
    Fix fix;
    // The standard that has taken its place.
    std::string successor;
};

bool names_c_standard(const CommandLine& command, System& system) {
    CommandLine host_command = whole_command(command, system);
    if (command.dialect == Dialect::nvcc)
        host_command = CommandLine::parse(Dialect::gcc, host_command.host_words());
    const auto is_for_c = [](const std::string& name) { return !Standard::parse(name); };
    return host_command.has_flag({"-ansi"}) ||
           std::ranges::any_of(host_command.values(Option::standard), is_for_c);
}

std::optional<FormerDefault> former_default(const Compilation& compilation, const CompileContext& context) {
    const CommandLine command = compilation.command();
    if (compilation.kind() == InputKind::c && !names_c_standard(command, context.system) &&
        c_version_in_force(compilation, context) > k_c17_version)
        return FormerDefault{"-std=gnu17", AddOptions{{"-std=gnu17"}, Tool::host_compiler}, "C23"};
    if (compilation.kind() == InputKind::cxx && !Standard::named_in(command) &&
        standard_in_force(compilation, context) > 2017)
        return FormerDefault{"-std=gnu++17", SetStandard{{2017}}, "C++20"};
    return std::nullopt;
}

// The errors on lines that have none among the others.
std::vector<Diagnostic> errors_beyond(const std::vector<Diagnostic>& errors,
                                      const std::vector<Diagnostic>& others) {
    const Strings places = mapped(others, &Diagnostic::place);
    return filtered(errors, [&](const Diagnostic& error) { return !is_in(error.place(), places); });
}

} // namespace

int c_version_in_force(const Compilation& compilation, const CompileContext& context) {
    const Macro& macro = preprocess(compilation, {}, context).text.macro("__STDC_VERSION__");
    if (macro.definitions.empty())
        return 0;
    return leading_number(macro.definitions[0]);
}

Findings lower_default_standard(const CompileEvidence& evidence) {

    const auto is_for_host = [](const Compilation& compilation) {
        return is_one_of(compilation.kind(), InputKind::c, InputKind::cxx);
    };
    if (std::ranges::any_of(evidence.errors, ends_compile))
        return {};
    const CompileContext& context = evidence.context;
    for (const Compilation& compilation : filtered(evidence.compilations.all, is_for_host)) {
        const std::optional<FormerDefault> former = former_default(compilation, context);
        if (!former)
            continue;
        const std::vector<Diagnostic> then = errors_of_trial(compilation, {former->option}, context);
        // An ordinary mistake needs no control: both standards say the same of it.
        if (std::ranges::equal(then, parse_errors(evidence.run.messages), {}, &Diagnostic::place,
                               &Diagnostic::place))
            continue;
        const std::vector<Diagnostic> now = errors_of_trial(compilation, {}, context);
        if (now.empty())
            continue;
        // A new error shows that the source is written for the later standard, unless it is one of old C that
        // a syntax error had hidden.
        const auto is_lax = [](const Diagnostic& error) { return lax_fault_of(error).has_value(); };
        if (!std::ranges::all_of(errors_beyond(then, now), is_lax))
            continue;
        const std::vector<Diagnostic> gone = errors_beyond(now, then);
        if (gone.empty() && then.size() >= now.size())
            continue;
        const Diagnostic& example = gone.empty() ? now[0] : gone[0];
        return {{.verdict = Verdict::repair,
                 .topic = Topic::language_standard,
                 .reasons = {fmt::format("{} is older than {}, which is this compiler's default",
                                         example.place(), former->successor)},
                 .plan = {.fixes = {former->fix}, .only_source = compilation.source},
                 .errors = evidence.all_errors()}};
    }
    return {};
}

} // namespace cudacc
