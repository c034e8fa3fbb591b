#include "repair/proof/own_text.h"

#include "repair/proof/pass_run.h"
#include "source/line_scans.h"
#include "source/outline.h"
#include "tables/headers.h"
#include "toolchain/host_compiler.h"
#include "util/error.h"
#include "util/paths.h"

#include <set>

namespace cudacc {
namespace {

// It has a new -fdirectives-only. The one before does not know raw strings or digit separators.
constexpr int k_first_gcc_with_outlines = 11;

// With fewer, two steps take longer than one. A CUDA source has 200, and one with Thrust 1,400.
constexpr size_t k_fewest_files_for_outline = 600;

bool may_be_compiled_by_gcc(const Compilation& compilation) {
    return !contains(file_name(compilation.compiler), "clang") &&
           !contains(file_name(host_compiler_in(compilation.command())), "clang");
}

// A wrong guess only costs time.
bool has_many_headers(const Compilation& compilation, const CompileContext& context) {
    const std::string_view source = context.file(compilation.path_of(compilation.source)).contents.bytes;
    for (const std::string& library : header_tables().large_libraries)
        if (contains(source, library))
            return true;
    return std::ranges::any_of(context.known_runs, [&](const auto& known) {
        const Strings& files = known.second.files;
        return files.size() >= k_fewest_files_for_outline && files[0] == compilation.source;
    });
}

bool is_worth_outlining(const Compilation& compilation, const CompileContext& context) {
    return is_one_of(compilation.kind(), InputKind::cxx, InputKind::cuda) &&
           may_be_compiled_by_gcc(compilation) && has_many_headers(compilation, context) &&
           !needs_full_run(context.file(compilation.path_of(compilation.source)));
}

// Any other error may be the first step's own, such as that for __COUNTER__ in an #if.
bool is_real_error(const Diagnostic& error) {
    return error.message.starts_with("#error") || !error.missing_header.empty();
}

// Its folder below include/, such as /opt/cuda/include/cccl.
std::string library_around(const std::string& header) {
    constexpr std::string_view top = "/include/";
    const size_t start = header.find(top);
    if (start == std::string::npos)
        return folder_of(header);
    return header.substr(0, header.find('/', start + top.size()));
}

bool is_exact(const Outline& outline, const Captured& run, const PassRun& pass,
              const CompileContext& context) {
    if (outline.value_of("__GNUC__") < k_first_gcc_with_outlines || outline.defines("__clang__"))
        return false;
    const std::vector<Diagnostic> errors = parse_errors(run.err);
    if (run.status.signal || run.status.ok() != errors.empty())
        return false;
    // A library that rejects the standard goes on in a syntax that the standard does not have. No compile has
    // ever seen what any preprocessor makes of that. It does not hold for the other libraries.
    Strings rejecting;
    for (const Diagnostic& error : errors)
        if (error.message.starts_with("#error") && contains(error.message, "C++") && !pass.is_own(error.file))
            add_once(rejecting, library_around(error.file));
    const auto is_of_rejecting_library = [&](const std::string& name) {
        return !name.empty() && is_in(library_around(name), rejecting) && !pass.is_own(name);
    };
    for (const Diagnostic& error : errors)
        if (!is_real_error(error) && !is_of_rejecting_library(error.file))
            return false;

    const Compilation& compilation = pass.compilation();
    Strings additions = compilation.options;
    append(additions, mapped(compilation.edits, &TextEdit::new_text));
    const SourceFile added("", Contents::owning(join(additions, "\n")));
    if (needs_full_run(added) || may_restore_macro(added.contents.bytes, outline))
        return false;

    const bool has_separators = outline.defines("__cpp_digit_separators");
    return std::ranges::all_of(outline.files, [&](const std::string& name) {
        const std::string path = compilation.path_of(name);
        const Contents contents = context.system.read_or_empty(path);
        if (may_restore_macro(contents.bytes, outline))
            return false;
        if (pass.is_own(name))
            return context.system.is_file(path) && !needs_full_run(context.file(path));
        if (has_separators || is_of_rejecting_library(name))
            return !has_open_quote(contents.bytes, DigitSeparators::known);
        return !has_open_quote(contents.bytes, DigitSeparators::unknown);
    });
}

std::string host_compiler_of(const Compilation& compilation, System& system) {
    if (compilation.dialect != Dialect::nvcc)
        return compilation.compiler;
    std::string choice = host_compiler_in(compilation.command());
    if (choice.empty())
        choice = system.variable("NVCC_CCBIN");
    return host_compiler_for(Language::cxx, choice);
}

// The outline has every macro, so of the command only the standard still matters: it decides what a token is.
// nvcc is left out, since its start would take longer than this step.
std::optional<std::string> expanded(const Outline& outline, const Compilation& compilation,
                                    const CompileContext& context) {
    const Standard standard{Standard::year_of_macro(outline.value_of("__cplusplus")),
                            outline.value_of("__STRICT_ANSI__") == 0};
    try {
        const Compilation expansion{.compiler = host_compiler_of(compilation, context.system),
                                    .launcher = "",
                                    .options = standard.options(Dialect::gcc),
                                    .language = "c++",
                                    .source = in_folder(context.scratch, "outline.ii"),
                                    .folder = compilation.folder};
        context.system.write_file(expansion.source, outline.text);
        Captured run = context.system.capture(
            expansion.process({"-E", "-w", "-dD", "-fpreprocessed", "-fdirectives-only"}));
        if (run.status.ok())
            return std::move(run.out);
    } catch (const Error&) {
        // A full run needs neither room in scratch nor our guess at the host compiler.
        return std::nullopt;
    }
    return std::nullopt;
}

// A run without text, if the outline is not exact.
PreprocessorRun run_in_two_steps(const PassRun& pass, const CompileContext& context) {
    const Compilation& compilation = pass.compilation();
    const Strings mark_of_failure{"no outline", compilation.path_of(compilation.source)};
    if (!is_worth_outlining(compilation, context) || context.known_runs.contains(mark_of_failure))
        return pass.read({});

    Captured run = pass.run_directives();
    const Outline outline(run.out, [&](const std::string& name) { return pass.is_own(name); });
    if (!is_exact(outline, run, pass, context)) {
        // The source's other passes would fare no better, unless nvcc has stopped at an option.
        if (!outline.text.empty())
            context.known_runs.emplace(mark_of_failure, pass.read({}));
        return pass.read({});
    }
    run.out = expanded(outline, compilation, context).value_or("");
    PreprocessorRun result = pass.read(std::move(run));
    result.errors = filtered(result.errors, is_real_error);
    return result;
}

// As -M lists it.
std::string without_leading_dots(std::string_view name) {
    while (name.starts_with("./"))
        name.remove_prefix(std::min(name.find_first_not_of('/', 1), name.size()));
    return std::string(name);
}

// Null where an outline would not be exact.
const PreprocessorRun* outlined_text(const Compilation& compilation, const PreprocessorPass& pass,
                                     const CompileContext& context) {
    const PassRun run(compilation, pass, context);
    Strings key = run.key();
    key.emplace_back("outline");
    if (!context.known_runs.contains(key))
        context.known_runs.emplace(key, run_in_two_steps(run, context));
    const PreprocessorRun& known = context.known_runs.at(key);
    return known.text.has_source ? &known : nullptr;
}

// Line markers name the files, unless a #line gives them other names.
bool names_its_files(const PreprocessorRun& run, const Compilation& compilation,
                     const CompileContext& context) {
    const auto is_truly_named = [&](const std::string& name) {
        const std::string path = compilation.path_of(name);
        if (name != compilation.source && context.is_installed(path))
            return true;
        return context.system.is_file(path) && !has_line_directive(context.file(path));
    };
    return run.text.has_source && (run.is_whole || run.finds_errors) &&
           std::ranges::all_of(run.files, is_truly_named);
}

} // namespace

const PreprocessorRun& own_text(const Compilation& compilation, const PreprocessorPass& pass,
                                const CompileContext& context) {
    const bool has_full_run = context.known_runs.contains(PassRun(compilation, pass, context).key());
    if (!has_full_run)
        if (const PreprocessorRun* outlined = outlined_text(compilation, pass, context))
            return *outlined;
    return preprocess(compilation, pass, context);
}

std::optional<Strings> files_in_text(const Compilation& compilation, const CompileContext& context) {
    const std::vector<PreprocessorPass> passes = passes_of(compilation, context);
    // Only nvcc itself sets __CUDA_ARCH_LIST__ for several architectures, and knows each of -arch=all.
    if (passes.size() > 2)
        return std::nullopt;
    // clang also lists what __has_include finds.
    if (!compilation.is_in_c_family() || !may_be_compiled_by_gcc(compilation))
        return std::nullopt;
    Strings files{compilation.path_of(compilation.source)};
    std::set<std::string> seen{without_leading_dots(compilation.source)};
    for (const PreprocessorPass& pass : passes) {
        const PreprocessorRun& run = own_text(compilation, pass, context);
        if (!names_its_files(run, compilation, context))
            return std::nullopt;
        for (const std::string& name : mapped(run.files, without_leading_dots))
            if (seen.insert(name).second)
                files.push_back(compilation.path_of(name));
        // nvcc too ends at the first pass that fails.
        if (run.finds_errors)
            break;
    }
    return files;
}

TranslationUnit read_unit(const Compilation& compilation, const CompileContext& context) {
    const std::optional<Strings> files = files_in_text(compilation, context);
    if (!files)
        return TranslationUnit::read(context.system, compilation, context.toolkit);

    const std::string& source = files->front();
    TranslationUnit unit{compilation, {source}, {context.file(source)}};
    for (const PreprocessorPass& pass : passes_of(compilation, context)) {
        unit.preprocessor_errors = own_text(compilation, pass, context).errors;
        if (!unit.preprocessor_errors.empty())
            return unit;
    }
    unit.is_complete = true;
    unit.paths = *files;
    for (const std::string& path : *files)
        if (path != source && !context.is_installed(path))
            unit.own_files.push_back(context.file(path));
    return unit;
}

} // namespace cudacc
