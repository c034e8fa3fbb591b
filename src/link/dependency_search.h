// Where the linker finds the libraries that a shared library needs. It looks as GNU ld does: -L folders do
// not count, and a sysroot hides this machine's libraries.
#pragma once

#include "link/library_search.h"

#include <optional>

namespace cudacc {

class DependencySearch {
public:
    DependencySearch(const LinkCommand& command, const LibrarySearch& search)
        : m_command(command), m_search(search) {}

    // Null unless a shared library has that name.
    const Binary* find(const std::string& soname, const Binary& user);

private:
    Strings folders_for(const std::string& soname, const Binary& user);
    const Strings& system_folders();

    const LinkCommand& m_command;
    const LibrarySearch& m_search;
    std::optional<Strings> m_system_folders;
};

} // namespace cudacc
