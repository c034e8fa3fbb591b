#include "wrap/patch/sources/shipped_files.h"

#include "settings/installation.h"
#include "source/translation_unit.h"
#include "util/files.h"
#include "wrap/patch/sources/edit_trials.h"
#include "wrap/patch/sources/project_sources.h"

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

std::vector<SourceFile> with_included_files(const Strings& paths, System& system) {
    Strings found = paths;
    std::vector<SourceFile> files;
    while (files.size() < found.size()) {
        const std::string path = found[files.size()];
        files.emplace_back(path, system.read_or_empty(path));
        // The SDK's headers name each other in angle brackets too.
        for (const std::string& name : names_included_by(files.back()))
            if (system.is_file(in_folder(folder_of(path), name)))
                add_once(found, system.real_path(in_folder(folder_of(path), name)));
    }
    return files;
}

std::string path_of_copy(const Project& project, const std::string& path) {
    const std::string name = relative_path(path, own_prefix() + "/lib/cudacc");
    if (name.starts_with("compat/"))
        return in_folder(project.root(), "cuda-" + name);
    return in_folder(project.root(), "cuda-compat/" + name);
}

std::string copy_into_project(const Project& project, const std::string& path, Edits& edits) {
    Strings files{path};
    if (is_folder(path))
        files = files_below(path);
    for (const SourceFile& file : with_included_files(files, project.system)) {
        const std::string copy = path_of_copy(project, file.path);
        if (exists(copy) && project.text_of(copy) != file.contents.bytes)
            throw Unplaced(project.name_of(copy) + " exists, and is not cudacc's file of that name");
        if (!exists(copy) && !is_in(copy, edits, &Edit::file))
            edits.push_back({.file = copy, .text = std::string(file.contents.bytes), .creates_file = true});
    }
    return path_of_copy(project, path);
}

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
