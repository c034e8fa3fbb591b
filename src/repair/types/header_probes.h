// What a header says of a function, asked of the compiler with a small source that includes only that header.
#pragma once

#include "link/model.h"

namespace cudacc {

class HeaderProbes {
public:
    explicit HeaderProbes(const LinkModel& link) : m_link(link), m_system(link.system()) {}

    // In the family's installed headers. Where those are missing, `user`'s include folders may have them.
    std::optional<TypeShape> in_family(const Family& family, const Binary& library, const Binary& user,
                                       std::string_view name) const;
    // Whether the family has headers, and none of them is installed.
    bool lacks_headers(const Family& family, const Binary& library, const Binary& user,
                       std::string_view name) const;
    // Whether this is the very file in which those headers declare the name.
    bool is_familys_file(const std::string& header, const Family& family, const Binary& library,
                         const Binary& user, std::string_view name) const;
    // In one header of the project's, read as C++ and without any -D.
    std::optional<TypeShape> in_header(const std::string& header, const Strings& include_folders,
                                       std::string_view name) const;

private:
    // Some headers, and the way to compile them.
    struct Headers {
        std::string includes;
        std::string language;
        Strings options;
        std::optional<Declarations> declarations = {};
        // The function that was asked about first, and the probe of all that the link needs.
        std::string first_name = {};
        const Binary* probe_of_needs = nullptr;
    };

    Headers& headers_of(const Family& family, const Binary& library, const Binary& user) const;
    Compilation write_probe(const Headers& headers, const Strings& names) const;
    const Binary& compile_probe(const Headers& headers, const Strings& names) const;
    const Declarations& declarations_in(Headers& headers) const;
    Strings needs_declared_in(Headers& headers) const;

    const LinkModel& m_link;
    System& m_system;
    mutable std::map<std::pair<std::string, Strings>, Headers> m_headers; // by includes and options
    mutable std::map<std::string, Binary> m_objects;                      // by path
};

} // namespace cudacc
