// An object as the linker sees it: the symbols that it defines and needs, and the relocations that show how
// it uses them.
#pragma once

#include "binary/file.h"
#include "binary/symbol.h"

#include <optional>
#include <unordered_map>
#include <vector>

namespace cudacc {

// One relocation against a global symbol.
struct Reference {
    std::string_view target;
    std::string_view function; // where it stands; empty in data
    // The bytes that the linker may write, from the start of that function.
    uint64_t start = 0;
    uint64_t end = 0;
    bool is_call = false;
    // It reads or writes the target, where a function would only have its address taken.
    bool is_access = false;
    // Such code cannot go into a shared library; with an absolute address, not into a PIE either.
    bool needs_fixed_distance = false;
    bool needs_fixed_address = false;
};

// An undefined symbol has no type in ELF, but its relocations show how it is used.
struct Usage {
    bool is_called = false;
    bool is_addressed = false;
    bool is_variable = false;
};

// An ELF object, or one made for link-time optimisation by gcc or clang.
class ObjectFile {
public:
    explicit ObjectFile(Contents contents);

    std::string_view bytes() const { return m_contents.bytes; }
    Machine machine() const { return Machine::of(bytes()); }
    const std::vector<Symbol>& symbols() const { return m_symbols; }
    // The name of the file that the compiler read, if the object records it.
    std::string_view source_name() const { return m_source_name; }
    // It holds the compiler's intermediate code, so it has symbols but no references or code.
    bool is_lto() const { return m_is_lto; }

    // Read on first use.
    const std::vector<Reference>& references() const;
    Usage usage_of(std::string_view symbol) const;
    // Whether the two load the same bytes and have the same global symbols. Debug information does not count.
    bool has_same_code_as(const ObjectFile& other) const;
    // The machine code of a function that it defines, or the initial value of a variable.
    std::string_view code_of(std::string_view function) const;

private:
    struct Extent {
        uint32_t section;
        uint64_t offset;
        uint64_t size;
    };

    Contents m_contents;
    std::vector<Symbol> m_symbols;
    std::string_view m_source_name;
    bool m_is_lto = false;
    mutable std::optional<std::vector<Reference>> m_references;
    mutable std::unordered_map<std::string_view, Usage> m_usages;
    mutable std::unordered_map<std::string_view, Extent> m_extents;
};

// The files that the compiler read for an object or a shared library, unless it is stripped.
std::vector<std::string_view> source_names_in(std::string_view elf);

// Of any ELF file. Empty if it has no such section.
std::string_view section_of(std::string_view elf, std::string_view name);

} // namespace cudacc
