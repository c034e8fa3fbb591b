#include "repair/headers/project_headers.h"

#include "repair/headers/sdk_headers.h"
#include "repair/proof/preprocessing.h"
#include "source/definitions.h"
#include "source/project_tree.h"
#include "util/pattern.h"

#include <set>

namespace cudacc {
namespace {

constexpr WalkLimits k_limits_in_project{.depth = 16, .folders = 4000, .files = 20'000};

bool is_top_of_checkout(const std::string& folder, System& system) {
    return system.exists(in_folder(folder, ".git")) || system.exists(in_folder(folder, ".gitmodules"));
}

// "" if the absolute folder is in none.
std::string checkout_around(std::string folder, System& system) {
    for (; folder != "/"; folder = folder_of(folder))
        if (is_top_of_checkout(folder, system))
            return folder;
    return "";
}

std::string likely_top_of_project(const std::string& source_folder, System& system) {
    std::string checkout = checkout_around(source_folder, system);
    if (!checkout.empty())
        return checkout;
    if (source_folder.starts_with(system.working_folder() + "/"))
        return system.working_folder();
    if (is_one_of(file_name(source_folder), "src", "source", "sources", "cuda", "kernels", "test", "tests",
                  "example", "examples"))
        return folder_of(source_folder);
    return source_folder;
}

Strings shared_header_folders(std::string above) {
    constexpr int most_levels = 4;
    Strings folders;
    for (int level = 0; level < most_levels && above != "/"; level++, above = folder_of(above))
        for (const char* name : {"include", "inc", "common"})
            folders.push_back(in_folder(above, name));
    return folders;
}

Strings header_folders_in(const CommandLine& command) {
    Strings folders = command.values(Option::include_folder);
    for (const Argument& argument : command.arguments) {
        const std::string& word = argument.words[0];
        if (word.starts_with("-isystem") || word.starts_with("-iquote") || word.starts_with("-idirafter") ||
            word.starts_with("--system-include"))
            append(folders, split(argument.value, ","));
    }
    return folders;
}

Strings folders_of_project(const std::string& source_folder, const Strings& files_read,
                           const CompileEvidence& evidence) {
    System& system = evidence.context.system;
    Strings others = mapped(files_read, folder_of);
    append(others, mapped(evidence.context.typed.sources(), folder_of));
    append(others, header_folders_of_call(evidence.context));
    append(others, shared_header_folders(source_folder));
    others.emplace_back(".");

    Strings folders{source_folder, likely_top_of_project(source_folder, system)};
    for (const std::string& other : others) {
        const std::string folder = system.tidy_path(other);
        const bool is_installed =
            !evidence.is_project_file(folder + "/any.h") || is_package_folder(folder_of(folder), system);
        if (!is_installed && may_be_project_folder(folder, system))
            add_once(folders, folder);
    }
    return folders;
}

// The files in the folder above this one, and in the other folders there.
Strings files_beside(const std::string& folder, const FileFilter& is_wanted, System& system) {
    const std::string above = folder_of(folder);
    if (!checkout_around(folder, system).empty() || !may_be_project_folder(above, system))
        return {};
    Strings siblings;
    for (const std::string& name : system.list_folder(above)) {
        const std::string path = in_folder(above, name);
        if (path != folder && !name.starts_with('.') && system.is_folder(path) &&
            !is_top_of_checkout(path, system) && !is_package_folder(path, system))
            siblings.push_back(path);
    }
    Strings files = walk_project({above}, is_wanted, {.depth = 0}, system);
    append(files, walk_project(siblings, is_wanted, {}, system));
    return files;
}

// The source is the first of the files read.
Strings search_project(const Strings& files_read, const FileFilter& is_wanted,
                       const CompileEvidence& evidence) {
    System& system = evidence.context.system;
    const std::string source_folder = folder_of(system.tidy_path(files_read[0]));
    Strings files = walk_project(folders_of_project(source_folder, files_read, evidence), is_wanted,
                                 k_limits_in_project, system);
    append(files, files_beside(source_folder, is_wanted, system));
    if (source_folder != system.working_folder() && checkout_around(source_folder, system).empty())
        append(files, files_beside(system.working_folder(), is_wanted, system));

    Strings distinct;
    std::set<std::string> seen;
    for (const std::string& path : files)
        if (seen.insert(path).second)
            distinct.push_back(path);
    return distinct;
}

// Whether the #include leads into the folder from any place that is searched, or has its name.
bool can_hold_header(const std::string& submodule, const Diagnostic& error, const CompileContext& context) {
    Strings folders = header_folders_of_call(context);
    folders.push_back(folder_of(error.file));
    const auto leads_into_it = [&](const std::string& folder) {
        return context.system.tidy_path(in_folder(folder, error.missing_header)).starts_with(submodule + "/");
    };
    const std::string library = stem_of(split(error.missing_header, "/").at(0));
    return std::ranges::any_of(folders, leads_into_it) ||
           lower_case(library) == lower_case(file_name(submodule));
}

} // namespace

Strings header_folders_of_call(const CompileContext& context) {
    const CommandLine command = whole_command(context.typed, context.system);
    Strings folders = header_folders_in(command);
    append(folders, header_folders_in(CommandLine::parse(Dialect::gcc, command.host_words())));
    for (const char* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
        append(folders, split(context.system.variable(name), ":"));
    return folders;
}

bool is_c_family_source(std::string_view path) {
    return is_one_of(kind_of_input(path), InputKind::c, InputKind::cxx, InputKind::cuda);
}

bool defines_main(const std::string& path, System& system) {
    const Contents text = system.read_or_empty(path);
    return contains(text.bytes, "main") && is_in("main", definitions_in(path, text), &SourceDefinition::name);
}

Strings code_around(const TranslationUnit& unit, const CompileEvidence& evidence) {
    const auto is_code = [](const std::string& name) {
        return is_c_family_source(name) || is_header_name(name) ||
               is_one_of(extension_of(name), ".H", ".h++", ".tcc", ".tpp", ".ipp", ".def");
    };
    return search_project(mapped(unit.own_files, &SourceFile::path), is_code, evidence);
}

Strings copies_in_project(const Diagnostic& error, const CompileEvidence& evidence) {
    System& system = evidence.context.system;
    std::string wanted = lower_case(replace_all(error.missing_header, "\\", "/"));
    while (wanted.starts_with("../") || wanted.starts_with("./"))
        wanted.erase(0, wanted.find('/') + 1);

    // The preprocessor has stopped, so of the files that it read only these two are known.
    Strings files_read{error.file};
    if (const TranslationUnit* unit = evidence.unit_of(error))
        files_read.insert(files_read.begin(), unit->source());

    const auto has_that_name = [&](const std::string& name) { return lower_case(name) == file_name(wanted); };
    Strings copies;
    for (const std::string& path : search_project(files_read, has_that_name, evidence))
        if (lower_case(path).ends_with("/" + wanted) && system.is_file(path) &&
            evidence.is_project_file(path))
            add_once(copies, system.relative_path(path, "."));

    if (has_sdk_stand_in(error.missing_header) &&
        names_lost_sdk(header_folders_of_call(evidence.context), system))
        std::erase_if(copies, [&](const std::string& copy) {
            return belongs_to_other_program(copy, files_read[0], system);
        });
    return copies;
}

Strings empty_submodules(const Diagnostic& error, const CompileContext& context) {
    System& system = context.system;
    const std::string top = checkout_around(folder_of(system.tidy_path(error.file)), system);
    if (top.empty())
        return {};
    const Regex entry("^[ \t]*path[ \t]*=[ \t]*\"?([^\"]*[^\" \t])");
    const Contents modules = system.read_or_empty(in_folder(top, ".gitmodules"));
    Strings paths;
    for (const std::string& line : split(modules.bytes, "\r\n")) {
        const std::optional<Strings> groups = entry.search(line);
        if (!groups)
            continue;
        const std::string folder = in_folder(top, (*groups)[1]);
        if (system.list_folder(folder).empty() && can_hold_header(system.tidy_path(folder), error, context))
            paths.push_back(system.relative_path(folder, "."));
    }
    return paths;
}

} // namespace cudacc
