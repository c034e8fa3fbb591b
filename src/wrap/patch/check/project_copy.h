// A copy of the project, in which a build tool can be asked about edited files.
//
// The copy of /home/ann/app is SCRATCH/tree/home/ann/app. Paths of the project gain that prefix on their way
// in, also inside build files, and lose it on their way out. A big file is an empty one of the same size. A
// big folder without sources, and whatever lies beside the project, is a link that cannot be written to.
#pragma once

#include "util/scratch.h"
#include "wrap/patch/edits.h"
#include "wrap/patch/project.h"

namespace cudacc {

// Why a tool has no answer. The message ends the sentence "this is not checked: ...".
struct Unanswered : Error {
    using Error::Error;
};

class ProjectCopy {
public:
    // What the build has made. Dependency files always stay, or make would run the compiler for them.
    enum class Products { kept, left_out };

    // Those of the folders that lie outside the project are copied too. Throws Unanswered.
    ProjectCopy(const Project& project, const Strings& folders, Products products);

    // Undoes what the last run did, and gives these files other texts.
    void reset(const FileTexts& texts);
    // Confined to the copy. The process and its output speak of the real project. Throws Unanswered.
    Captured run(Process process) const;
    // The files that were written since the reset, without a tool's own records.
    FileTexts written_files() const;

    std::string in_copy(std::string text) const;
    std::string in_project(const std::string& text) const;
    // Of the copy of that file.
    std::string text_of(const std::string& path) const;
    const Scratch& scratch() const { return m_scratch; }

private:
    struct Entry {
        enum Kind { folder, file, link };

        Kind kind;
        std::string link_target = {};
    };

    bool list(const std::string& folder);
    void link_neighbours();
    void create(const std::string& path, const Entry& entry) const;
    void write(const std::string& path, const std::string& text) const;
    Strings changed_paths() const;

    const Project& m_project;
    Products m_products;
    Scratch m_scratch;
    std::string m_prefix;
    // As the build named them, and their real paths.
    std::map<std::string, std::string> m_tops;
    // A folder comes before what it holds.
    std::map<std::string, Entry> m_entries;
    Strings m_edited;
    // When each path of the copy was last written by us.
    mutable std::map<std::string, int64_t> m_times;
};

// Writes a file that its owner may run. Throws Error.
void write_script(const std::string& path, std::string_view text);

} // namespace cudacc
