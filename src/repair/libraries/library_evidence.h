// That a library has a name does not show that the author meant that library: crc32, gamma and sswap_
// are in people's own code too. This weighs the evidence for one name and one library.
#pragma once

#include "link/provider_choice.h"
#include "repair/explain/project_files.h"
#include "repair/types/declared_names.h"

#include <unordered_set>

namespace cudacc {

constexpr const char* k_may_not_be_meant = "a library has the name, but may not be the one that is meant";

// "main.c:3 needs crc32; libz.so defines it, but ...".
std::string describe_objection(const LinkModel& link, const Need& need, const Binary& library,
                               const Assessment& assessment);

class LibraryEvidence {
public:
    // `added` are the libraries that stand in the command only through earlier repairs.
    LibraryEvidence(const LinkModel& link, const Needs& needs, std::vector<const Binary*> added = {})
        : m_link(link), m_added(std::move(added)), m_project(link, needs),
          m_neighbours(link, needs, ProjectFiles::Extent::neighbours), m_declared(link) {}

    // For a library that cudacc would add, or repeat.
    Assessment assess(const Need& need, const Choice& choice) const;
    // For a library that the user asked for, so only the types are in question.
    Assessment assess_named(const Need& need, const Binary& library) const;

private:
    Assessment against_project_files(const Need& need, const Binary& library) const;
    Assessment assess_own(const Need& need, const Binary& library) const;
    Assessment assess_installed(const Need& need, const Binary& library, const Family* family) const;
    bool has_cxx_function_named(std::string_view name) const;

    const LinkModel& m_link;
    std::vector<const Binary*> m_added;
    ProjectFiles m_project;
    ProjectFiles m_neighbours;
    DeclaredNames m_declared;
    mutable std::map<const Binary*, std::optional<Assessment>> m_objections_to_age;
    mutable std::optional<std::unordered_set<std::string_view>> m_cxx_functions;
};

} // namespace cudacc
