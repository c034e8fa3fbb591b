#include "wrap/patch/sources/needed_headers.h"

#include "source/translation_unit.h"
#include "wrap/patch/sources/edit_trials.h"
#include "wrap/patch/sources/project_sources.h"
#include "wrap/patch/sources/shipped_files.h"

namespace cudacc {
namespace {

// What the compiler reads, and what the #include lines name: those of a branch that was not taken, or of a
// source that the preprocessor cannot finish.
Strings headers_needed_from(const std::string& folder, const RecordedCall& call, const Project& project) {
    System& system = project.system;
    ProjectSources sources(project);
    Strings paths;
    for (const std::string& source : call.command().sources()) {
        append(paths, TranslationUnit::read(system, repaired_compilation(call, source, system), {}).paths);
        for (const SourceFile* file : sources.unit_of(call, source).files)
            for (const std::string& name : names_included_by(*file))
                paths.push_back(in_folder(folder, name));
    }
    const std::string inside = system.real_path(folder) + "/";
    Strings needed;
    for (const std::string& path : paths)
        if (system.is_file(path) && system.real_path(path).starts_with(inside))
            add_once(needed, system.real_path(path));
    return needed;
}

} // namespace

std::string copy_needed_headers(const Project& project, const std::string& path, const RecordedCall& call,
                                Edits& edits) {
    Strings needed;
    if (project.system.is_folder(path))
        needed = headers_needed_from(path, call, project);
    if (needed.empty())
        return copy_into_project(project, path, edits);
    for (const std::string& header : needed)
        copy_into_project(project, header, edits);
    return path_of_copy(project, path);
}

} // namespace cudacc
