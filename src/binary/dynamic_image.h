// A program or shared library as ld.so sees it: through the program headers and the dynamic
// section, so that it makes no difference whether the file is stripped. A name is found through
// the file's own hash table, which keeps a check of a large library down to a few pages.
#pragma once

#include "binary/file.h"
#include "binary/symbol.h"
#include "util/text.h"

#include <functional>
#include <optional>

namespace cudacc {

// A name with its GNU hash, for looking up in many files.
struct HashedName {
    explicit HashedName(std::string_view name);

    std::string_view text;
    uint32_t hash = 5381;
};

struct Import {
    std::string_view name;
    std::string_view version;
    bool weak = false;
    // A program's copy of a library's variable: the program's own entry does not count.
    bool copied = false;
    // It has a slot in the table of procedures, so it is a function.
    bool called = false;
};

struct VersionNeed {
    std::string_view library;
    std::string_view version;
    bool weak = false;
};

class DynamicImage {
public:
    explicit DynamicImage(Contents contents);

    std::string_view bytes() const { return m_contents.bytes; }
    Machine machine() const { return Machine::of(bytes()); }

    std::string soname;
    std::string interpreter;
    Strings needed;
    std::optional<std::string> rpath;
    std::optional<std::string> runpath;
    bool skips_default_folders = false;
    // The loader does not open a program as a library, even a position-independent one.
    bool is_program = false;
    bool needs_executable_stack = false;
    std::vector<VersionNeed> version_needs;
    std::vector<std::string_view> versions;

    // The one that the loader follows.
    std::string run_path() const { return runpath.value_or(rpath.value_or("")); }
    bool has_version_table() const { return !m_version_indices.empty(); }
    // The names that its relocations need from other files.
    std::vector<Import> imports() const;
    // Whether ld.so would bind a reference of that version here.
    bool binds(const HashedName& name, std::string_view version) const;
    // Whether a new link could use the name: its default version is defined here.
    bool exports(const HashedName& name) const;
    SymbolKind kind_of(const HashedName& name) const;
    bool exports_any(const std::function<bool(const Symbol&)>& fits) const;
    uint64_t symbol_count() const;
    void for_each_export(const std::function<void(const Symbol&)>& visit) const;
    std::string_view code_of(std::string_view function) const;

private:
    struct Segment {
        uint64_t address, offset, size;
    };
    struct Entry {
        uint64_t name, address, size;
        uint8_t information;
        bool defined;
    };
    struct RelocationTable {
        std::string_view bytes;
        bool has_addends;
    };

    template <class Layout>
    void read_headers();
    void read_versions(std::string_view needs, uint64_t need_count, std::string_view definitions,
                       uint64_t count);
    std::string_view at_address(uint64_t address) const;
    Entry entry(uint64_t index) const;
    uint16_t version_index(uint64_t index) const;
    std::string_view version_name(uint64_t index) const;

    template <class Accept>
    bool find(const HashedName& name, Accept accept) const;

    Contents m_contents;
    bool m_is_64_bit = true;
    std::vector<Segment> m_segments;
    std::string_view m_strings, m_symbols, m_gnu_hash, m_sysv_hash, m_version_indices;
    std::vector<RelocationTable> m_relocations;
    std::vector<std::string_view> m_version_names;
};

} // namespace cudacc
