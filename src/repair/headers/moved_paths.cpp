#include "repair/headers/moved_paths.h"

#include "source/project_tree.h"
#include "util/pattern.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

bool marks_top_of_project(const std::string& name) {
    return matches("@(readme*|license*|copying|makefile|cmakelists.txt|*.sln)", lower_case(name));
}

std::string top_around(const Strings& folders, System& system) {
    for (std::string folder = folders[0]; folder != folder_of(folder); folder = folder_of(folder))
        if (system.exists(in_folder(folder, ".git")) && may_be_project_folder(folder, system))
            return folder;
    std::string top = folders[0];
    for (const std::string& folder : folders)
        if (const std::string common = common_folder(top, folder); may_be_project_folder(common, system))
            top = common;
    std::string above = folder_of(top);
    const bool is_part =
        matches("@(src|source|sources|cuda|kernels|build|debug|release)", lower_case(file_name(top)));
    const bool has_parent_project = std::ranges::any_of(system.list_folder(above), marks_top_of_project) ||
                                    (is_part && system.is_folder(in_folder(above, "include")));
    if (has_parent_project && may_be_project_folder(above, system))
        return above;
    return top;
}

// config.h.in for config.h, parser.y for parser.tab.c.
bool may_be_template_of(const std::string& other, const std::string& name) {
    const std::string stem = with_backslashes(name.substr(0, name.find('.')), "\\*?[");
    return matches(stem +
                       "*([.]+([a-z+])).@(in|cmake|cmakein|def|dist|example|fbs|idl|l|ll|m4|proto|pyx|sample|"
                       "template|y|yy)",
                   other);
}

// As a rule's target, after > or -o, or in one of CMake's commands that write files.
bool may_write(std::string_view build_file, const std::string& name) {
    if (!contains(build_file, name))
        return false;
    const std::string pattern = with_backslashes(name, "\\.+*?[](){}^$|");
    const Regex writer(
        fmt::format("(^|\n)([^\t\n=:#]*[ /)])?{0}( [^\n=:]*)? *:|"
                    "((>|-o|OUTPUT|WRITE) *[^ \n]*|(configure_file|AC_CONFIG_[A-Z]*) *\\([^)]*|"
                    "(^|[\n\t @])(cp|ln|mv|wget|curl) [^\n]*){0}([^.A-Za-z_0-9]|$)",
                    pattern));
    return writer.search(std::string(build_file)).has_value();
}

// A wildcard counts if it tells files of one kind apart, as *_gen.h does.
bool is_ignored_by_git(std::string_view gitignore, const std::string& name) {
    return std::ranges::any_of(mapped(split(gitignore, "\r\n"), file_name), [&](const std::string& wildcard) {
        return matches("*[A-Za-z]*", stem_of(wildcard)) && !wildcard.starts_with('.') &&
               matches(wildcard, name);
    });
}

// A program of the project's that names the file, and writes some file.
bool may_be_generator_of(std::string_view script, const std::string& name) {
    static const Regex writes("\\.write|open *\\([^\n]*[\"'](w[bt]?[\"']|>)|output *:");
    return (contains(script, name + '"') || contains(script, name + "'")) &&
           writes.search(std::string(script));
}

} // namespace

std::string with_forward_slashes(const std::string& path) {
    return replace_all(replace_all(path, "\\\\", "/"), "\\", "/");
}

bool is_absolute_anywhere(const std::string& path) {
    return matches("?([A-Za-z]:)/*", with_forward_slashes(path));
}

bool is_build_file_name(const std::string& name) {
    return matches("@(?(gnu)makefile*|*.mk|*.sh|*.cmake|cmakelists.txt|configure.ac)", lower_case(name));
}

ProjectListing ProjectListing::around(const Strings& folders, System& system) {
    constexpr WalkLimits limits{.depth = 16, .folders = 20'000, .files = 50'000};
    ProjectListing project{top_around(folders, system), {}};
    if (!may_be_project_folder(project.top, system))
        return project;
    // A wanted name is not entered as a folder, and a folder may be called lib-1.2.
    const auto is_file_name = [](const std::string& name) {
        return matches("*.[A-Za-z]*([A-Za-z0-9+])", name) || is_build_file_name(name);
    };
    project.paths = walk_project({project.top}, is_file_name, limits, system);
    if (project.paths.size() == limits.files)
        project.paths.clear();
    return project;
}

Strings ProjectListing::named_like(const std::string& path) const {
    const std::string name = lower_case(file_name(with_forward_slashes(path)));
    return filtered(paths, [&](const std::string& other) { return lower_case(file_name(other)) == name; });
}

bool ProjectListing::may_generate(const std::string& path, System& system) const {
    const std::string name = file_name(with_forward_slashes(path));
    return std::ranges::any_of(paths, [&](const std::string& other) {
        const std::string other_name = file_name(other);
        if (other_name == ".gitignore")
            return is_ignored_by_git(system.read_or_empty(other).bytes, name);
        if (matches("@(*.py|*.pl|*.rb|meson.build)", other_name))
            return may_be_generator_of(system.read_or_empty(other).bytes, name);
        if (is_build_file_name(other_name))
            return may_write(system.read_or_empty(other).bytes, name);
        return may_be_template_of(other_name, name);
    });
}

bool ProjectListing::is_set_apart(const std::string& file, const std::string& user) const {
    static const Regex apart(
        "[/_-](test|mock|stub|fake|dummy|fallback|old|backup|bak|attic|legacy|deprecated|"
        "archive|example|sample|template|doc|win|win32|win64|windows|msvc|mac|macos|osx|darwin|android|"
        "ios|wasm|third.?party|"
        "3rd.?party|vendor|extern|external|dep|build)s?[/_-]");
    const std::string folder = folder_of(file);
    return apart.search(lower_case(folder.substr(common_folder(folder, user).size())) + "/").has_value();
}

MovedPath MovedPath::between(const std::string& lost, const std::string& file) {
    MovedPath moved{file, with_forward_slashes(lost), file};
    while (moved.new_root != "/" && contains(moved.old_root, "/") &&
           lower_case(file_name(moved.old_root)) == lower_case(file_name(moved.new_root))) {
        moved.old_root = folder_of(moved.old_root);
        moved.new_root = folder_of(moved.new_root);
        moved.depth++;
    }
    return moved;
}

bool MovedPath::moves_another_of(const Strings& paths, System& system) const {
    return std::ranges::any_of(mapped(paths, with_forward_slashes), [&](const std::string& path) {
        if (!path.starts_with(old_root + "/"))
            return false;
        const std::string moved = new_root + path.substr(old_root.size());
        return moved != file && system.is_file(moved);
    });
}

bool MovedPath::keeps_name_of_project(System& system) const {
    const std::string name = file_name(old_root);
    const auto is_its_file = [&](const char* ending) {
        return system.is_file(in_folder(new_root, name + ending));
    };
    return is_one_of(lower_case(file_name(new_root)), lower_case(name) + "-master",
                     lower_case(name) + "-main") ||
           is_its_file(".sln") || is_its_file(".vcxproj");
}

std::optional<MovedPath> find_under_new_root(const std::string& lost, const ProjectListing& project,
                                             const Strings& users) {
    // A file there was installed, or is another project's.
    static const Regex other_peoples("^/(usr|opt)/|/(program files|programdata|site-packages|\\.local)");
    if (other_peoples.search(lower_case(with_forward_slashes(lost))))
        return std::nullopt;
    std::vector<MovedPath> others = mapped(
        project.named_like(lost), [&](const std::string& file) { return MovedPath::between(lost, file); });
    const std::vector<MovedPath> whole = take_if(others, [&](const MovedPath& moved) {
        return std::ranges::any_of(
            users, [&](const std::string& user) { return (user + "/").starts_with(moved.new_root + "/"); });
    });
    const auto fits_as_well = [&](const MovedPath& other) { return other.depth >= whole[0].depth; };
    if (whole.size() != 1 || std::ranges::any_of(others, fits_as_well))
        return std::nullopt;
    return whole[0];
}

} // namespace cudacc
