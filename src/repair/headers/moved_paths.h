// Which of the project's files a path that does not exist may mean. A wrong file that compiles would make a
// wrong program, so a fitting name is never enough.
#pragma once

#include "util/system.h"

namespace cudacc {

// A path as Linux writes it: C:/Users/me/a.h for C:\\Users\\me\\a.h.
std::string with_forward_slashes(const std::string& path);
// Also with the letter of a Windows drive.
bool is_absolute_anywhere(const std::string& path);

// The files of the project, as absolute paths.
struct ProjectListing {
    std::string top;
    Strings paths;

    // The checkout around the first of these absolute folders. Without one, the folder that holds them all,
    // or the one above it if that has a README or a build file. Empty if it is too large to list.
    static ProjectListing around(const Strings& folders, System& system);

    // Ignoring case.
    Strings named_like(const std::string& path) const;
    // Whether a template, a build file or .gitignore shows that the build is to make a file of that name.
    bool may_generate(const std::string& path, System& system) const;
    // Whether it is among tests, old versions or other people's code, and the user of it does not.
    bool is_set_apart(const std::string& file, const std::string& user) const;
};

bool is_build_file_name(const std::string& name);

// A file whose path ends as the lost one does.
struct MovedPath {
    std::string file;
    // The folders that the common end follows: on the author's machine, and here.
    std::string old_root;
    std::string new_root;
    // How many names they have in common, the file's own included.
    size_t depth = 0;

    static MovedPath between(const std::string& lost, const std::string& file);

    // Whether another of these lost paths leads to a file once the root is changed.
    bool moves_another_of(const Strings& paths, System& system) const;
    // Whether the old root has the name of the new one, or of its Visual Studio project.
    bool keeps_name_of_project(System& system) const;
};

// For a path of another machine: the one file whose whole path below the project's top, or below a folder
// above its user, is the end of that path.
std::optional<MovedPath> find_under_new_root(const std::string& lost, const ProjectListing& project,
                                             const Strings& users);

} // namespace cudacc
