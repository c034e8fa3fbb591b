#include "repair/headers/library_copies.h"

#include "command/translation.h"
#include "repair/headers/error_trial.h"
#include "repair/proof/own_text.h"
#include "source/directives.h"
#include "source/project_tree.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

struct BundledLibrary {
    const char* name;
    const char* title;
    // Every release has this file at its top.
    const char* landmark;
    // Early releases of CUB have none.
    const char* version_header;
};

constexpr BundledLibrary k_bundled_libraries[] = {
    {"cub", "CUB", "util_namespace.cuh", "version.cuh"},
    {"thrust", "Thrust", "device_vector.h", "version.h"},
};

// What a clone of either library has beside its headers.
constexpr const char* k_folders_of_a_clone =
    "@(cub|thrust|benchmarks|ci|cmake|dependencies|doc|docs|examples|experimental|internal|performance|test|"
    "testing|tune|.*)";

int version_in(const std::string& folder, const BundledLibrary& library, System& system) {
    static const Regex definition("#[ \t]*define[ \t]+(CUB|THRUST)_VERSION[ \t]+([0-9]+)");
    const Contents header = system.read_or_empty(in_folder(folder, library.version_header));
    if (const std::optional<Strings> groups = definition.search(std::string(header.bytes)))
        return leading_number(groups->back());
    return 0;
}

bool is_older_than_toolkit(const std::string& folder, const BundledLibrary& library,
                           const CompileContext& context) {
    const std::string installed = toolkit_cccl_folder(context);
    return !installed.empty() && version_in(folder, library, context.system) <
                                     version_in(in_folder(installed, library.name), library, context.system);
}

bool names_header_folder(const Argument& argument) {
    return argument.option == Option::include_folder || argument.words[0].starts_with("-isystem");
}

// Whether <cub/...> or <thrust/...> leads through that folder to one of the copies.
bool leads_to_copy(const std::string& folder, const std::vector<LibraryCopy>& copies, System& system) {
    return std::ranges::any_of(copies, [&](const LibraryCopy& copy) {
        return system.same_file(in_folder(folder, copy.library), copy.folder);
    });
}

bool holds_other_headers(const std::string& folder, const std::vector<const SourceFile*>& own_files,
                         System& system) {
    const auto is_in_folder = [&](const SourceFile* file) {
        return system.real_path(file->path).starts_with(system.real_path(folder) + "/");
    };
    const auto may_be_included = [&](const std::string& name) {
        if (system.is_folder(in_folder(folder, name)))
            return !matches(k_folders_of_a_clone, name);
        return is_header_name(name);
    };
    return std::ranges::any_of(own_files, is_in_folder) ||
           std::ranges::any_of(system.list_folder(folder), may_be_included);
}

// Nothing unless the #include reaches a copy's file, and would still do so once the toolkit's comes first.
std::optional<ReplaceSpan> edit_of_include(const IncludeLine& include, Strings folders,
                                           const Strings& files_read, const CompileContext& context) {
    System& system = context.system;
    const std::string name = include.header();
    const bool is_beside = include.finds_header_beside(system);
    if (is_beside)
        folders = {folder_of(include.place.file)};
    const std::string* holder = folder_holding(name, folders, system);
    if (!holder)
        return std::nullopt;

    const std::string path = system.real_path(in_folder(*holder, name));
    const std::optional<LibraryCopy> copy = old_copy_holding(path, context);
    if (!copy || !system.is_among(path, files_read))
        return std::nullopt;
    const std::string usual_name = copy->library + path.substr(copy->folder.size());
    if (name == usual_name && !is_beside)
        return std::nullopt;
    return ReplaceSpan{include.place, include.written, fmt::format("<{}>", usual_name)};
}

bool is_edited_already(const ReplaceSpan& edit, const Compilation& compilation, System& system) {
    return std::ranges::any_of(compilation.edits, [&](const TextEdit& earlier) {
        return earlier.offset == edit.place.span.offset && system.same_file(earlier.file, edit.place.file);
    });
}

} // namespace

std::string LibraryCopy::describe(System& system) const {
    const BundledLibrary* row =
        find_first(k_bundled_libraries, [&](const BundledLibrary& other) { return library == other.name; });
    return fmt::format("{} in {}", row->title, system.relative_path(folder, "."));
}

std::string toolkit_cccl_folder(const CompileContext& context) {
    const std::string& headers = context.toolkit.include_folder;
    if (headers.empty())
        return "";
    for (const std::string& folder : {in_folder(headers, "cccl"), headers})
        if (context.system.is_file(in_folder(folder, "cub/version.cuh")))
            return folder;
    return "";
}

Strings files_read_by(const Compilation& compilation, const CompileContext& context) {
    const TranslationUnit& unit = context.unit(compilation);
    if (unit.is_complete)
        return unit.paths;
    if (const std::optional<Strings> listed = files_in_text(compilation, context))
        return *listed;
    // -H prints each header as it is opened, behind a dot for each level.
    Strings options = for_host_compiler(compilation.dialect, {"-H"});
    append(options, {"-M", "-w"});
    Strings files{compilation.path_of(compilation.source)};
    for (const std::string& line : split(context.system.capture(compilation.process(options)).err, "\n")) {
        const size_t dots = line.find_first_not_of('.');
        if (dots != 0 && dots != std::string::npos && line[dots] == ' ')
            add_once(files, compilation.path_of(line.substr(dots + 1)));
    }
    return files;
}

std::optional<LibraryCopy> old_copy_holding(const std::string& path, const CompileContext& context) {
    System& system = context.system;
    if (context.is_installed(path))
        return std::nullopt;
    // The outermost one counts, since an old Thrust has a CUB of its own inside.
    std::optional<LibraryCopy> copy;
    for (std::string folder = folder_of(system.real_path(path)); folder != folder_of(folder);
         folder = folder_of(folder)) {
        for (const BundledLibrary& library : k_bundled_libraries)
            if (lower_case(file_name(folder)).starts_with(library.name) &&
                system.is_file(in_folder(folder, library.landmark)) &&
                is_older_than_toolkit(folder, library, context))
                copy = LibraryCopy{library.name, folder, version_in(folder, library, system)};
    }
    return copy;
}

CopyRoutes routes_to_copies(const Compilation& compilation, const Strings& files_read,
                            const CompileContext& context) {
    System& system = context.system;
    CopyRoutes routes;
    std::vector<const SourceFile*> own_files;
    for (const std::string& path : files_read) {
        if (const std::optional<LibraryCopy> copy = old_copy_holding(path, context))
            add_once(routes.copies, *copy);
        else if (!context.is_installed(path))
            add_once(own_files, &context.file(path));
    }
    if (routes.copies.empty())
        return routes;

    const Strings folders = include_folders_of(compilation);
    for (const SourceFile* file : own_files) {
        for (const IncludeLine& include : includes_in(*file)) {
            const auto edit = edit_of_include(include, folders, files_read, context);
            if (edit && !is_edited_already(*edit, compilation, system))
                routes.edits.emplace_back(*edit);
        }
    }

    for (const Argument& argument : compilation.command().arguments) {
        const std::string folder = compilation.path_of(argument.value);
        if (!names_header_folder(argument) || !leads_to_copy(folder, routes.copies, system))
            continue;
        if (holds_other_headers(folder, own_files, system))
            routes.shared_folders.push_back(argument);
        else
            routes.own_folders.push_back(argument);
    }
    return routes;
}

Fixes searched_last(const std::vector<Argument>& folders) {
    Fixes fixes;
    for (const Argument& folder : folders)
        fixes.emplace_back(AddOptions{{"-idirafter", folder.value}, Tool::host_compiler});
    return fixes;
}

bool keeps_own_headers(const Compilation& compilation, const Strings& files_read, const Fixes& fixes,
                       const CompileContext& context) {
    const Strings after = files_read_by(with_fixes(compilation, fixes), context);
    const auto is_of_copy = [&](const std::string& path) {
        return old_copy_holding(path, context).has_value();
    };
    const auto is_kept = [&](const std::string& path) {
        return context.is_installed(path) || is_of_copy(path) || context.system.is_among(path, after);
    };
    return std::ranges::none_of(after, is_of_copy) && std::ranges::all_of(files_read, is_kept);
}

} // namespace cudacc
