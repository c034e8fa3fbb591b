#include "wrap/patch/sources/shipped_files.h"

#include "settings/installation.h"
#include "util/files.h"
#include "wrap/patch/sources/project_sources.h"

namespace cudacc {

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

} // namespace cudacc
