#include "binary/object_file.h"

#include "binary/cubin.h"
#include "binary/elf_sections.h"
#include "binary/fatbin.h"
#include "binary/lto_symbols.h"
#include "util/lists.h"

#include <map>

namespace cudacc {
namespace {

template <class File, class Predicate>
std::vector<std::string_view> sections_where(const File& file, Predicate name_fits) {
    std::vector<std::string_view> found;
    const auto sections = checked(file.sections());
    if (sections.empty())
        return found;
    const llvm::StringRef names = checked(file.getSectionStringTable(sections));
    for (const auto& section : sections)
        if (name_fits(view_of(checked(file.getSectionName(section, names)))))
            found.push_back(data_of(file, section));
    return found;
}

template <class File>
std::vector<std::string_view> sections_starting(const File& file, std::string_view prefix) {
    return sections_where(file, [&](std::string_view name) { return name.starts_with(prefix); });
}

// Without a cubin's notes. With -G they name nvcc's temporary files, which differ from run to run.
Strings comparable_device_code(std::string_view fatbins) {
    Strings parts;
    for (const std::string& code : unpacked_codes_in(fatbins)) {
        if (!is_cubin(code)) {
            parts.push_back(code);
            continue;
        }
        with_elf(code, [&](const auto& cubin) {
            // A section of shared or zeroed memory has a size and no bytes, under a type of CUDA's own.
            for (const auto& section : checked(cubin.sections()))
                if (section.sh_type != elf::SHT_NOTE && section.sh_offset + section.sh_size <= code.size())
                    parts.emplace_back(data_of(cubin, section));
        });
    }
    return parts;
}

template <class File>
Strings loaded_sections(const File& file) {
    Strings found;
    for (const auto& section : checked(file.sections())) {
        if (!(section.sh_flags & elf::SHF_ALLOC) || data_of(file, section).empty())
            continue;
        const std::string_view name = view_of(checked(file.getSectionName(section)));
        if (name == k_linked_device_section || name == k_relocatable_device_section)
            append(found, comparable_device_code(data_of(file, section)));
        else
            found.emplace_back(data_of(file, section));
    }
    return found;
}

template <class File>
struct SymbolTable {
    typename File::Elf_Sym_Range entries;
    std::string_view names;

    explicit SymbolTable(const File& file) {
        for (const auto& section : checked(file.sections())) {
            if (section.sh_type == elf::SHT_SYMTAB) {
                entries = checked(file.symbols(&section));
                names = view_of(checked(file.getStringTableForSymtab(section)));
            }
        }
    }

    std::string_view name_of(const typename File::Elf_Sym& entry) const {
        return string_at(names, entry.st_name);
    }
};

Binding binding_from(int binding) {
    if (binding == elf::STB_LOCAL)
        return Binding::local;
    if (binding == elf::STB_WEAK)
        return Binding::weak;
    return Binding::global;
}

SymbolKind kind_from(int type) {
    if (type == elf::STT_NOTYPE)
        return SymbolKind::unknown;
    if (is_one_of(type, elf::STT_FUNC, elf::STT_GNU_IFUNC))
        return SymbolKind::function;
    return SymbolKind::variable;
}

template <class Entry, class Sections>
Symbol symbol_from(std::string_view name, const Entry& entry, const Sections& sections) {
    // name@@VERSION defines the plain name too.
    return {.name = name.substr(0, name.find("@@")),
            .binding = binding_from(entry.getBinding()),
            .kind = kind_from(entry.getType()),
            .defined = !entry.isUndefined(),
            .hidden = entry.getVisibility() != elf::STV_DEFAULT,
            .mergeable = entry.isCommon() || entry.getBinding() == elf::STB_GNU_UNIQUE,
            .is_zeroed =
                entry.st_shndx < sections.size() && sections[entry.st_shndx].sh_type == elf::SHT_NOBITS,
            .size = entry.st_size};
}

// `before` is the code that leads up to the relocated field.
Reference classify(Machine machine, uint32_t type, std::string_view before, bool may_be_preempted) {
    Reference reference;
    if (machine.is_x86_64()) {
        const bool through_table = type == elf::R_X86_64_GOTPCRELX || type == elf::R_X86_64_GOTPCREL;
        // e8 and e9 are call and jmp; ff 15 and ff 25 are the same through the global offset table.
        reference.is_call =
            type == elf::R_X86_64_PLT32 ||
            (type == elf::R_X86_64_PC32 && (before.ends_with('\xe8') || before.ends_with('\xe9'))) ||
            (through_table && (before.ends_with("\xff\x15") || before.ends_with("\xff\x25")));
        // Before the field stand the opcode and the ModRM byte; 8d is lea.
        reference.is_access = type == elf::R_X86_64_PC32 && !reference.is_call && before.size() > 1 &&
                              before[before.size() - 2] != '\x8d' && (before.back() & 0xc7) == 0x05;
        reference.needs_fixed_address = type == elf::R_X86_64_32 || type == elf::R_X86_64_32S;
        reference.needs_fixed_distance =
            type == elf::R_X86_64_TPOFF32 || (type == elf::R_X86_64_PC32 && may_be_preempted);
    } else if (machine.is_aarch64()) {
        reference.is_call = type == elf::R_AARCH64_CALL26 || type == elf::R_AARCH64_JUMP26;
        reference.needs_fixed_distance = type == elf::R_AARCH64_ADR_PREL_PG_HI21 && may_be_preempted;
    }
    return reference;
}

// The linker may turn a load from the global offset table into another instruction.
uint64_t rewritten_before(Machine machine, uint32_t type) {
    constexpr uint64_t opcode_and_operand = 2;
    if (machine.is_x86_64() && is_one_of(type, elf::R_X86_64_GOTPCRELX, elf::R_X86_64_REX_GOTPCRELX))
        return opcode_and_operand;
    return 0;
}

// The name of each function, by its section and its offset there.
using FunctionStarts = std::map<std::pair<uint32_t, uint64_t>, std::string_view>;

// The last function of the section that starts at or before the offset, or null.
const FunctionStarts::value_type* function_around(const FunctionStarts& functions, uint32_t section,
                                                  uint64_t offset) {
    const auto after = functions.upper_bound({section, offset});
    if (after == functions.begin() || std::prev(after)->first.first != section)
        return nullptr;
    return &*std::prev(after);
}

template <class File>
std::vector<Reference> read_references(const File& file, Machine machine) {
    const SymbolTable table(file);
    FunctionStarts functions;
    for (const auto& entry : table.entries)
        if (entry.getType() == elf::STT_FUNC && !entry.isUndefined())
            functions.emplace(std::pair<uint32_t, uint64_t>(entry.st_shndx, entry.st_value),
                              table.name_of(entry));

    std::vector<Reference> references;
    for (const auto& section : checked(file.sections())) {
        if (section.sh_type != elf::SHT_RELA)
            continue;
        const uint32_t index = section.sh_info;
        const auto& relocated = *checked(file.getSection(index));
        if (!(relocated.sh_flags & elf::SHF_ALLOC))
            continue;
        std::string_view code;
        if (relocated.sh_flags & elf::SHF_EXECINSTR)
            code = data_of(file, relocated);
        for (const auto& relocation : checked(file.relas(section))) {
            if (relocation.getSymbol(false) >= table.entries.size())
                throw Error("a relocation in it is damaged");
            const auto& target = table.entries[relocation.getSymbol(false)];
            const bool is_global = target.getBinding() != elf::STB_LOCAL;
            Reference reference =
                classify(machine, relocation.getType(false), code.substr(0, relocation.r_offset),
                         is_global && target.getVisibility() == elf::STV_DEFAULT);
            if (is_global)
                reference.target = table.name_of(target);
            if (const auto* function = function_around(functions, index, relocation.r_offset)) {
                const auto& [start, name] = *function;
                const uint64_t offset = relocation.r_offset - start.second;
                reference.function = name;
                reference.start =
                    offset - std::min(offset, rewritten_before(machine, relocation.getType(false)));
                reference.end = offset + sizeof(uint32_t);
            }
            references.push_back(reference);
        }
    }
    return references;
}

// Its global symbols, the targets of its relocations, and the bytes that it loads.
Strings compared_parts_of(const ObjectFile& object) {
    Strings parts;
    for (const Symbol& symbol : object.symbols())
        // gcc adds a symbol with a dot for the debug information of -flto.
        if (symbol.binding != Binding::local && symbol.name.find('.') == std::string_view::npos)
            parts.emplace_back(symbol.name);
    std::ranges::sort(parts);
    for (const Reference& reference : object.references())
        parts.emplace_back(reference.target);
    if (!object.is_lto())
        append(parts, with_elf(object.bytes(), [](const auto& file) { return loaded_sections(file); }));
    return parts;
}

} // namespace

ObjectFile::ObjectFile(Contents contents) : m_contents(std::move(contents)) {
    // An archive aligns its members to two bytes, and LLVM reads ELF's structures in place.
    if (reinterpret_cast<uintptr_t>(bytes().data()) % alignof(uint64_t) != 0)
        m_contents = Contents::owning(std::string(bytes()));
    if (kind_of_file(bytes()) == FileKind::bitcode) {
        m_is_lto = true;
        m_symbols = read_bitcode_symbols(bytes(), m_source_name);
        return;
    }
    with_elf(bytes(), [this](const auto& file) {
        const SymbolTable table(file);
        const auto sections = checked(file.sections());
        m_symbols.reserve(table.entries.size());
        for (const auto& entry : table.entries) {
            const std::string_view name = table.name_of(entry);
            if (entry.getType() == elf::STT_FILE) {
                if (m_source_name.empty())
                    m_source_name = name;
            } else if (name == "__gnu_lto_slim") {
                m_is_lto = true;
            } else if (!name.empty() && entry.getType() != elf::STT_SECTION) {
                m_symbols.push_back(symbol_from(name, entry, sections));
            }
        }
        if (!m_is_lto)
            return;
        const auto tables = sections_starting(file, ".gnu.lto_.symtab");
        auto extensions = sections_starting(file, ".gnu.lto_.ext_symtab");
        extensions.resize(tables.size());
        for (size_t i = 0; i < tables.size(); i++)
            for (const Symbol& symbol : read_gcc_lto_symbols(tables[i], extensions[i]))
                m_symbols.push_back(symbol);
    });
}

const std::vector<Reference>& ObjectFile::references() const {
    if (m_references)
        return *m_references;
    if (m_is_lto)
        m_references.emplace();
    else
        m_references =
            with_elf(bytes(), [this](const auto& file) { return read_references(file, machine()); });
    return *m_references;
}

Usage ObjectFile::usage_of(std::string_view symbol) const {
    if (m_usages.empty()) {
        for (const Reference& reference : references()) {
            Usage& usage = m_usages[reference.target];
            usage.is_called |= reference.is_call;
            usage.is_addressed |= !reference.is_call;
            usage.is_variable |= reference.is_access;
        }
        // An object for link-time optimisation has no relocations, but gives each symbol's kind.
        for (const Symbol& own : m_symbols) {
            m_usages[own.name].is_called |= !own.defined && own.kind == SymbolKind::function;
            m_usages[own.name].is_variable |= !own.defined && own.kind == SymbolKind::variable;
        }
    }
    const auto found = m_usages.find(symbol);
    if (found == m_usages.end())
        return {};
    return found->second;
}

bool ObjectFile::has_same_code_as(const ObjectFile& other) const {
    return compared_parts_of(*this) == compared_parts_of(other);
}

std::string_view ObjectFile::code_of(std::string_view function) const {
    if (m_is_lto)
        return {};
    return with_elf(bytes(), [&](const auto& file) {
        if (m_extents.empty()) {
            const SymbolTable table(file);
            for (const auto& entry : table.entries)
                if (!entry.isUndefined() && entry.st_shndx < elf::SHN_LORESERVE)
                    m_extents.try_emplace(table.name_of(entry),
                                          Extent{entry.st_shndx, entry.st_value, entry.st_size});
        }
        const auto found = m_extents.find(function);
        if (found == m_extents.end())
            return std::string_view();
        const Extent& extent = found->second;
        const std::string_view code = data_of(file, *checked(file.getSection(extent.section)));
        return code.substr(std::min<uint64_t>(extent.offset, code.size()), extent.size);
    });
}

std::vector<std::string_view> source_names_in(std::string_view elf) {
    std::vector<std::string_view> names;
    with_elf(elf, [&](const auto& file) {
        const SymbolTable table(file);
        for (const auto& entry : table.entries)
            if (entry.getType() == llvm::ELF::STT_FILE && !table.name_of(entry).empty())
                names.push_back(table.name_of(entry));
    });
    return names;
}

std::string_view section_of(std::string_view elf, std::string_view name) {
    if (Machine::of(elf).type == 0)
        return {};
    const auto is_wanted = [&](std::string_view other) { return other == name; };
    const auto found = with_elf(elf, [&](const auto& file) { return sections_where(file, is_wanted); });
    if (found.empty())
        return {};
    return found.front();
}

} // namespace cudacc
