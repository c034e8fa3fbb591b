// setuptools compiles in the folder of setup.py, so -Iinclude named a folder of the project. Since 1.5, torch
// hands the compiles to ninja, which runs them in the build folder. It makes the sources' paths absolute, and
// not those in options. The repair gives each such -I its old folder back, at its place among the others.
//
// For this source that is the old command exactly. But a source that compiles without the folders is left
// alone, and the two must agree. They can differ only over a header of those folders whose name is also
// found elsewhere, or that __has_include asks about.
#include "repair/headers/error_trial.h"
#include "repair/headers/missing_header.h"
#include "source/directives.h"
#include "source/project_tree.h"
#include "util/ancestors.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

constexpr WalkLimits k_extension_limits{.depth = 12, .folders = 5000, .files = 20000};

// load() names its objects by relative paths. It has always used ninja, so there is no old meaning.
bool is_from_torchs_setup(const CommandLine& command) {
    const auto names_extension = [](const std::string& word) {
        return word.starts_with("-DTORCH_EXTENSION_NAME=");
    };
    return std::ranges::any_of(command.words(), names_extension) && command.output().starts_with('/');
}

// The working folder of the Python that has started ninja in ours. No file records it: the sources may be
// anywhere, and pip -e builds in a temporary folder.
std::optional<std::string> folder_of_setup_py(System& system) {
    constexpr size_t most_ancestors = 8;
    bool is_below_ninja = false;
    for (const Ancestor& process : ancestors(most_ancestors)) {
        const std::string folder = system.real_path(fmt::format("/proc/{}/cwd", process.id));
        if (system.same_file(folder, "."))
            is_below_ninja |= process.program.starts_with("ninja");
        else if (is_below_ninja && process.program.starts_with("python"))
            return folder;
        else
            break;
    }
    return std::nullopt;
}

// By the names that an #include would give them.
Strings header_names_below(const std::string& folder, System& system) {
    return mapped(walk_project({folder}, is_header_name, k_extension_limits, system),
                  [&](const std::string& path) { return system.relative_path(path, folder); });
}

// ninja's folder may have one of the same name, since the objects of src/ go to a src/ there. If that holds
// headers, it may be meant.
bool misses_its_folder(const Argument& argument, const std::string& base, System& system) {
    return argument.option == Option::include_folder && !argument.value.starts_with('/') &&
           system.is_folder(in_folder(base, argument.value)) &&
           header_names_below(argument.value, system).empty();
}

bool ninja_has_other_sources(System& system) {
    const Strings lines = split(system.read_or_empty("build.ninja").bytes, "\n");
    const auto starts_step = [](const std::string& line) { return line.starts_with("build "); };
    return std::ranges::count_if(lines, starts_step) != 1;
}

// The first of the headers that the compiler finds with the command as it is.
std::optional<std::string> header_found_already(const Strings& headers, const CompileEvidence& evidence) {
    static const Regex marked("#error found <([^>]*)>");

    std::string text;
    for (const std::string& header : headers)
        text += fmt::format("#if __has_include(<{0}>)\n#error found <{0}>\n#endif\n", header);
    Compilation probe =
        with_source_text(evidence.compilations.all[0], "found-already", text, evidence.context);
    probe.edits.clear();
    const Captured run = evidence.context.system.capture(probe.process({"-M", "-w"}));
    if (const std::optional<Strings> found = marked.search(run.err))
        return found->back();
    return std::nullopt;
}

// A macro may wrap __has_include or supply its operand, so any mention outside an #include counts.
std::optional<std::string> header_asked_about(const Strings& headers, const std::string& base,
                                              System& system) {
    const auto is_code = [](const std::string& name) {
        return is_header_name(name) || kind_of_input(name) != InputKind::linker_input;
    };
    for (const std::string& path : walk_project({base}, is_code, k_extension_limits, system)) {
        const Contents contents = system.read_or_empty(path);
        if (!contains(contents.bytes, "__has_include"))
            continue;
        for (const std::string& line : split(contents.bytes, "\n")) {
            const auto is_mentioned = [&](const std::string& header) {
                return contains(line, '"' + header + '"') || contains(line, '<' + header + '>');
            };
            const std::string* header = find_first(headers, is_mentioned);
            if (header && !matches("*([ \t])#*([ \t])include*", line))
                return *header;
        }
    }
    return std::nullopt;
}

// How another source of the extension may compile without the folders, and mean something else.
std::optional<std::string> risk_to_other_sources(const Strings& folders, const std::string& base,
                                                 const CompileEvidence& evidence) {
    System& system = evidence.context.system;
    if (!ninja_has_other_sources(system))
        return std::nullopt;
    Strings headers;
    for (const std::string& folder : folders)
        if (!system.is_among(folder, evidence.command.values(Option::include_folder)))
            append(headers, header_names_below(folder, system));
    if (const std::optional<std::string> header = header_found_already(headers, evidence))
        return fmt::format("without the folder, another source may compile with an installed {}", *header);
    if (const std::optional<std::string> header = header_asked_about(headers, base, system))
        return fmt::format("without the folder, another source may compile with __has_include false for {}",
                           *header);
    return std::nullopt;
}

} // namespace

Findings anchor_relative_includes(const CompileEvidence& evidence) {
    System& system = evidence.context.system;
    const Diagnostic* error = first_missing_header(evidence);
    if (!error || evidence.compilations.all.size() != 1 || !is_from_torchs_setup(evidence.command))
        return {};
    const std::optional<std::string> base = folder_of_setup_py(system);
    if (!base)
        return {};

    Finding repair{.verdict = Verdict::repair,
                   .topic = Topic::relative_include,
                   .reasons = {"torch runs the compiler in ninja's folder, not in that of setup.py",
                               fmt::format("{} needs {}", error->file, error->missing_header)},
                   .lasting = Advice{"in setup.py, join each relative header folder to "
                                     "os.path.dirname(os.path.abspath(__file__))"},
                   .errors = {error->number},
                   .is_in_baseline = true};
    Strings folders;
    for (const Argument& argument : evidence.command.arguments) {
        if (!misses_its_folder(argument, *base, system))
            continue;
        folders.push_back(system.tidy_path(in_folder(*base, argument.value)));
        add_once(repair.plan.fixes,
                 ReplaceArgument{argument.option, argument.value, {"-I" + folders.back()}, argument.words});
    }
    if (!folder_holding(error->missing_header, folders, system))
        return {};
    if (const std::optional<std::string> risk = risk_to_other_sources(folders, *base, evidence)) {
        repair.reasons.push_back(*risk);
        repair.assumption = "each source that reads a header of that folder fails without it";
    }
    return {repair};
}

} // namespace cudacc
