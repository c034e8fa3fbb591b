// nvcc's front end reads the host compiler's headers, and may not know what a later release of that
// compiler has put into them. Likewise, an old clang's CUDA headers do not fit a new toolkit.
#include "repair/proof/trial.h"
#include "source/structure.h"
#include "tables/errors.h"
#include "tables/machine.h"
#include "toolchain/host_compiler.h"
#include "toolchain/programs.h"
#include "util/paths.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

bool is_recent_intrinsics_header(const std::string& path) {
    return matches("*/lib/gcc/*/include/*", path) &&
           matches_any(machine_tables().recent_intrinsics_headers, file_name(path));
}

// With its guard defined, such a header declares nothing, so code that does use it still fails.
Findings skip_intrinsics(const CompileEvidence& evidence) {
    Strings headers;
    Fixes guards;
    for (const Diagnostic& error : evidence.errors) {
        if (!is_recent_intrinsics_header(error.file) || is_in(file_name(error.file), headers))
            continue;
        const std::string_view guard = include_guard(evidence.context.file(error.file));
        if (!guard.empty()) {
            headers.push_back(file_name(error.file));
            guards.emplace_back(DefineMacro{std::string(guard)});
        }
    }
    if (guards.empty())
        return {};
    const TranslationUnit* unit = evidence.unit_of(evidence.errors[0]);
    if (!unit)
        return {};
    return {{.verdict = Verdict::repair,
             .topic = Topic::host_compiler,
             .reasons = {fmt::format("this nvcc cannot read gcc's {}, which the macro leaves out",
                                     some_of(headers))},
             .plan = {.fixes = guards, .only_source = unit->source()},
             .errors = evidence.errors_where(
                 [&](const Diagnostic& error) { return is_in(file_name(error.file), headers); })}};
}

Findings change_compiler(const CompileEvidence& evidence, const Diagnostic& error,
                         const CompilerClash& clash) {
    Finding finding{Verdict::refusal,
                    Topic::host_compiler,
                    fmt::format("this nvcc cannot read the host compiler's {}", file_name(error.file)),
                    {clash.advice}};
    const std::vector<HostCompiler> compilers = filtered(
        survey_host_compilers(evidence.toolkit, "", evidence.context.system), &HostCompiler::accepted);
    const std::vector<Strings> choices = mapped(compilers, [](const HostCompiler& compiler) {
        return Strings{"-ccbin", compiler.path};
    });
    const std::optional<size_t> other = first_that_mends(evidence, error, choices, {Option::host_compiler});
    if (!other)
        return {finding};
    const std::string name = shortest_name(compilers[*other].path);
    if (!host_compiler_in(evidence.command).empty() || !preferred_host_compiler("").empty()) {
        finding.reasons.push_back(fmt::format(
            "cudacc keeps the compiler that you chose; with -ccbin {} that header compiles", name));
        return {finding};
    }
    return {{.verdict = Verdict::repair,
             .topic = Topic::host_compiler,
             .reasons = {finding.headline},
             .plan = {.fixes = {AddOptions{{"-ccbin", name}}}},
             .errors = {error.number}}};
}

} // namespace

Findings avoid_unreadable_headers(const CompileEvidence& evidence) {
    if (!evidence.is_nvcc() || evidence.errors.empty() || evidence.errors[0].file.empty())
        return {};
    Findings skipped = skip_intrinsics(evidence);
    if (!skipped.empty())
        return skipped;
    const Diagnostic& error = evidence.errors[0];
    for (const CompilerClash& clash : error_tables().compiler_clashes)
        if (matches(clash.file, error.file) && Regex(clash.error).search(error.message) &&
            !evidence.is_project_file(error.file))
            return change_compiler(evidence, error, clash);
    return {};
}

Findings explain_old_clang(const CompileEvidence& evidence) {
    if (evidence.errors.empty() || !matches("*/__clang_cuda_*.h", evidence.errors[0].file))
        return {};
    // Any other header that it misses belongs to a component that is not installed.
    const std::string& header = evidence.errors[0].missing_header;
    if (!header.empty() && !contains(header, "texture"))
        return {};
    return {
        {Verdict::refusal,
         Topic::old_clang,
         "this clang is too old for the CUDA toolkit",
         {fmt::format("its {} expects what the toolkit no longer has", file_name(evidence.errors[0].file)),
          "use a later clang, name an older toolkit with --cuda-path, or compile with nvcc"}}};
}

} // namespace cudacc
