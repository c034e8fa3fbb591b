#include "source/project_tree.h"

#include "command/command_line.h"
#include "util/pattern.h"

#include <set>
#include <sys/stat.h>

namespace cudacc {
namespace {

bool is_source_header_or_object(const std::string& name) {
    return kind_of_input(name) != InputKind::linker_input || is_header_name(name) ||
           is_one_of(extension_of(name), ".o", ".java");
}

// TMPDIR may lie in the project, or beside it.
bool is_temporary_of_build(const std::string& name, const std::string& path, System& system) {
    // The scratch folder of this call, or of a parallel one.
    const bool is_scratch =
        matches("cudacc-??????", name) && (system.same_file(folder_of(path), system.variable("TMPDIR")) ||
                                           system.exists(in_folder(path, "ld")));
    return is_scratch || name.starts_with("tmpxft_");
}

// In a folder full of data, a name with an extension is taken for a file's. That saves a system call for
// each.
bool may_name_subfolder(const std::string& name, size_t names_in_folder) {
    constexpr size_t crowd = 2000;
    return !name.starts_with('.') && (names_in_folder < crowd || extension_of(name).empty());
}

// The sticky bit marks a folder that many users share.
bool has_sticky_bit(const std::string& folder) {
    struct stat status {};
    return stat(folder.c_str(), &status) == 0 && (status.st_mode & S_ISVTX) != 0;
}

} // namespace

Strings walk_project(const Strings& folders, const FileFilter& is_wanted, const WalkLimits& limits,
                     System& system) {
    std::vector<std::pair<std::string, int>> queue;
    std::set<std::string> seen;
    const auto enter = [&](const std::string& folder, int depth) {
        const std::string real = system.real_path(folder);
        if (seen.insert(real).second)
            queue.emplace_back(real, depth);
    };
    for (const std::string& folder : folders)
        enter(folder, 0);

    Strings files;
    for (size_t next = 0; next < queue.size() && next < limits.folders; next++) {
        const auto [folder, depth] = queue[next];
        const Strings names = system.list_folder(folder);
        for (const std::string& name : names) {
            const std::string path = in_folder(folder, name);
            if (is_temporary_of_build(name, path, system))
                continue;
            if (is_wanted(name))
                files.push_back(path);
            else if (depth < limits.depth && may_name_subfolder(name, names.size()) &&
                     system.is_folder(path) && !is_package_folder(path, system))
                enter(path, depth + 1);
            if (files.size() == limits.files)
                return files;
        }
    }
    return files;
}

Strings files_around(const Strings& folders, System& system) {
    return walk_project(folders, is_source_header_or_object, {}, system);
}

bool is_header_name(std::string_view path) {
    return is_one_of(extension_of(path), ".h", ".hh", ".hpp", ".hxx", ".cuh", ".inc", ".inl");
}

bool is_package_folder(const std::string& folder, System& system) {
    return is_one_of(file_name(folder), "site-packages", "dist-packages", "node_modules") ||
           system.is_folder(in_folder(folder, "conda-meta"));
}

bool may_be_project_folder(const std::string& folder, System& system) {
    const std::string real = system.real_path(folder);
    if (is_one_of(real, "/", "/home", "/opt", "/usr", "/usr/local"))
        return false;
    return system.is_folder(real) && !has_sticky_bit(real) &&
           !system.same_file(real, system.variable("HOME"));
}

std::string common_folder(std::string first, const std::string& second) {
    while (first != "/" && second != first && !second.starts_with(first + "/"))
        first = folder_of(first);
    return first;
}

} // namespace cudacc
