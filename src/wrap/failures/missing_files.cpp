#include "wrap/failures/missing_files.h"

#include "repair/headers/moved_paths.h"
#include "repair/headers/project_headers.h"
#include "source/project_tree.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

Finding refusal_for_submodule(const std::string& top, const std::string& name, System& system) {
    std::string advice = "run git submodule update --init --recursive";
    if (!system.exists(in_folder(top, ".git")))
        advice = "this copy is no git checkout, so it cannot fetch it: use git clone --recursive";
    return {Verdict::refusal,
            Topic::missing_source,
            fmt::format("the build needs the git submodule {}, which is empty", name),
            {advice}};
}

std::optional<Finding> explain_by_submodule(const std::string& path, System& system) {
    static const Regex entry("^[ \t]*path[ \t]*=[ \t]*\"?([^\"]*[^\" \t/])");
    for (std::string top = folder_of(path); top.size() > 1; top = folder_of(top)) {
        const Contents modules = system.read_or_empty(in_folder(top, ".gitmodules"));
        for (const std::string& line : split(modules.bytes, "\r\n")) {
            const std::optional<Strings> found = entry.search(line);
            if (!found)
                continue;
            const std::string submodule = in_folder(top, (*found)[1]);
            if ((path + "/").starts_with(submodule + "/") && system.list_folder(submodule).empty())
                return refusal_for_submodule(top, (*found)[1], system);
        }
    }
    return std::nullopt;
}

// The one existing path that differs only in case, or "".
std::string as_spelled_on_disk(const std::string& path, System& system) {
    std::string spelled = "/";
    for (const std::string& part : split(path, "/\\")) {
        Strings names{part};
        if (!system.exists(in_folder(spelled, part)))
            names = filtered(system.list_folder(spelled),
                             [&](const std::string& name) { return lower_case(name) == lower_case(part); });
        if (names.size() != 1)
            return "";
        spelled = in_folder(spelled, names[0]);
    }
    return spelled;
}

// The project's only source of that name, or "".
std::string only_namesake(const std::string& path, const std::string& project, System& system) {
    if (!is_c_family_source(path) || !may_be_project_folder(project, system))
        return "";
    const auto has_its_name = [&](const std::string& name) { return name == file_name(path); };
    const Strings namesakes = walk_project({project}, has_its_name, {}, system);
    return namesakes.size() == 1 ? namesakes[0] : "";
}

// The file whose path in the project is the end of this path of another machine, or "".
std::string file_under_new_root(const std::string& path, const std::string& project, System& system) {
    const std::string here = system.real_path(project);
    const std::optional<MovedPath> moved =
        find_under_new_root(path, ProjectListing::around({here}, system), {here});
    return moved && moved->depth > 1 ? moved->file : "";
}

} // namespace

std::optional<Finding> explain_missing_file(const std::string& path, const std::string& project,
                                            System& system) {
    if (std::optional<Finding> finding = explain_by_submodule(path, system))
        return finding;
    if (system.exists(path))
        return std::nullopt;
    const std::string shown = path.starts_with(project + "/") ? system.relative_path(path, project) : path;
    Finding finding{Verdict::refusal, Topic::missing_source,
                    fmt::format("the build needs {}, which does not exist", shown)};
    if (const std::string spelled = as_spelled_on_disk(path, system); !spelled.empty())
        finding.reasons = {fmt::format("write {} in the build file: paths on Linux are case-sensitive, and "
                                       "use only /",
                                       system.relative_path(spelled, project))};
    else if (const std::string moved = file_under_new_root(path, project, system); !moved.empty())
        finding.reasons = {
            fmt::format("the project's {} fits that path: if it is that file, write it in the build file",
                        system.relative_path(moved, system.real_path(project)))};
    else if (const std::string namesake = only_namesake(path, project, system); !namesake.empty())
        finding.reasons = {fmt::format("the project's only file of that name is {}: if it has moved, write "
                                       "that path in the build file",
                                       system.relative_path(namesake, project))};
    else
        return std::nullopt;
    return finding;
}

Finding explain_foreign_folder(const std::string& folder, const std::string& made_in, System& system) {
    std::string advice = "run cmake again for this folder";
    if (system.is_file(in_folder(folder, "CMakeCache.txt")))
        advice = "move its CMakeCache.txt aside and run cmake again, with any options that you need from it";
    return {Verdict::refusal,
            Topic::foreign_cache,
            fmt::format("the build folder {} was made as {}", folder, made_in),
            {advice}};
}

} // namespace cudacc
