// Which source reads which header, as far as the #include lines show it. An edit of a header reaches every
// source that includes it, also those of targets that this build did not make. No command is known for
// those, so the compiler cannot list their headers.
//
// Every branch of an #if counts, so the answer errs towards too many headers. It misses those that a macro
// names, and those that only a header outside the project includes.
#pragma once

#include "wrap/patch/project.h"
#include "wrap/record.h"

#include <map>

namespace cudacc {

struct SourceUnit {
    // Null if this build did not compile it.
    const RecordedCall* call = nullptr;
    // As the call names it; without a call, its real path.
    std::string source = {};
    // The source, and then the project's headers. Each has its real path.
    std::vector<const SourceFile*> files = {};
    // Without a call: where its headers were found.
    Strings header_folders = {};
    // A macro or the command names a header.
    bool may_read_more = false;

    bool reads(const std::string& real_path) const { return is_in(real_path, files, &SourceFile::path); }
};

using SourceUnits = std::vector<SourceUnit>;

// Reads each file once. The units point into it.
class ProjectSources {
public:
    explicit ProjectSources(const Project& project) : m_project(project) {}

    SourceUnit unit_of(const RecordedCall& call, const std::string& source);
    // A source that is gone was one of the build's own tests, and is left out.
    SourceUnits built(const RecordedCalls& calls);
    SourceUnits unbuilt(const SourceUnits& built);

    // The project's sources and headers that an #include of that name could mean.
    Strings files_named(const std::string& name);
    // The first Makefile or CMake file that has the text, or "".
    std::string build_file_with(std::string_view text);

private:
    // The -I folders of a command. Nothing if it is unknown: then any file of the right name counts.
    using SearchPath = std::optional<Strings>;

    // What one file includes.
    struct Includes {
        std::vector<const SourceFile*> files;
        Strings guessed_folders;
        bool has_macro = false;
    };

    const Strings& all_files();
    const SourceFile& open(const std::string& path);
    Includes find_includes(const SourceFile& file, const SearchPath& search_path);
    void read_headers(SourceUnit& unit, const SearchPath& search_path);

    const Project& m_project;
    std::map<std::string, SourceFile> m_files;
    std::map<SearchPath, std::map<const SourceFile*, Includes>> m_includes;
    std::optional<Strings> m_all_files;
    std::multimap<std::string, std::string> m_paths_by_name;
};

// Without the quotation marks or angle brackets.
Strings names_included_by(const SourceFile& file);

} // namespace cudacc
