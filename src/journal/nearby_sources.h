// Candidates for the source of a file that came built, chosen by name and by text. Any of them may be a
// namesake, or may have been edited since; tracing.h tells.
#pragma once

#include "binary/binaries.h"
#include "source/source_file.h"

#include <map>
#include <set>

namespace cudacc {

// A source with the project's headers that it may include, in any branch of its conditionals.
struct SourceWithHeaders {
    std::vector<const SourceFile*> files;           // the source first
    Strings include_folders;                        // for -I, so that a compiler finds them
    mutable std::set<std::string_view> identifiers; // filled on first use

    bool mentions(std::string_view identifier) const;
    // The first that was modified after the file was; null if none was.
    const SourceFile* newer_than(const std::string& path, System& system) const;
};

// Looks in the built file's folder, the working folder, the folders above both, and the other folders given.
class NearbySources {
public:
    NearbySources(System& system, Strings folders) : m_system(system), m_folders(std::move(folders)) {}

    // Those with a name that the object or library records (STT_FILE), or for a stripped object its own name.
    Strings named_by(const Binary& built) const;
    // Of those, the nearest one for each name: a copy of the project may lie beside it.
    Strings nearest_named_by(const Binary& built) const;
    // Those whose text defines the symbol.
    Strings defining(const Binary& built, std::string_view symbol) const;
    // A header is looked for beside the file that includes it, then in `include_folders`, or if those are not
    // known, nearby.
    const SourceWithHeaders& with_headers(const Binary& built, const std::string& source,
                                          const std::optional<Strings>& include_folders = {}) const;
    const SourceFile& read(const std::string& path) const;

private:
    const Strings& files_near(const Binary& built) const;
    std::string nearest_folder_with(const std::string& header, const std::string& source,
                                    const Binary& built) const;

    System& m_system;
    Strings m_folders;
    mutable std::map<std::string, Strings> m_files_by_folder;
    mutable std::map<std::string, SourceFile> m_texts;
    mutable std::map<std::string, Strings> m_definitions;
    mutable std::map<std::pair<std::string, std::optional<Strings>>, SourceWithHeaders> m_units;
};

// "solve" for tmpxft_1234_00000000-6_solve.cudafe1.cpp, which nvcc gives the host compiler; else nothing.
std::optional<std::string> stem_given_to_nvcc(std::string_view recorded_name);

// Whether a compiler that recorded this name may have been given this source.
bool is_recorded_name_of(std::string_view recorded_name, const std::string& source);

} // namespace cudacc
