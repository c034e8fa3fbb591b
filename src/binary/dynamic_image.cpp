#include "binary/dynamic_image.h"

#include <array>
#include <elf.h>
#include <map>

namespace cudacc {
namespace {

struct Layout64 {
    using Header = Elf64_Ehdr;
    using ProgramHeader = Elf64_Phdr;
    using Dynamic = Elf64_Dyn;
};

struct Layout32 {
    using Header = Elf32_Ehdr;
    using ProgramHeader = Elf32_Phdr;
    using Dynamic = Elf32_Dyn;
};

// This bit of a symbol's version marks name@VERSION, as against the default name@@VERSION. The other bits
// number the version.
constexpr uint16_t k_hidden_version = 0x8000;

uint64_t elf_word_size(bool is_64_bit) {
    if (is_64_bit)
        return sizeof(Elf64_Addr);
    return sizeof(Elf32_Addr);
}

// The tags and values of a dynamic section.
class DynamicTags {
public:
    template <class Dynamic>
    static DynamicTags read(std::string_view section) {
        DynamicTags tags;
        for (uint64_t at = 0; at < section.size(); at += sizeof(Dynamic)) {
            const auto entry = read_at<Dynamic>(section, at);
            if (entry.d_tag == DT_NULL)
                break;
            tags.m_values[entry.d_tag].push_back(entry.d_un.d_val);
        }
        return tags;
    }

    bool has(int64_t tag) const { return m_values.contains(tag); }
    // The first value of the tag, or 0.
    uint64_t value(int64_t tag) const {
        if (!has(tag))
            return 0;
        return m_values.at(tag).front();
    }
    std::vector<uint64_t> values(int64_t tag) const {
        if (!has(tag))
            return {};
        return m_values.at(tag);
    }

private:
    std::map<int64_t, std::vector<uint64_t>> m_values;
};

struct RelocationTarget {
    uint64_t symbol;
    uint64_t type;
};

// From the field r_info at that offset.
RelocationTarget read_relocation_target(std::string_view table, uint64_t at, bool is_64_bit) {
    if (is_64_bit) {
        const auto information = read_at<uint64_t>(table, at);
        return {ELF64_R_SYM(information), ELF64_R_TYPE(information)};
    }
    const auto information = read_at<uint32_t>(table, at);
    return {ELF32_R_SYM(information), ELF32_R_TYPE(information)};
}

struct GnuHashHeader {
    uint32_t bucket_count, first_symbol, bloom_words, bloom_shift;
};

// A Bloom filter, buckets that hold a first symbol, and for each symbol its hash, odd at a chain's end.
struct GnuHash : GnuHashHeader {
    GnuHash(std::string_view table, bool is_64_bit)
        : GnuHashHeader(read_at<GnuHashHeader>(table, 0)), bytes(table), word_size(elf_word_size(is_64_bit)) {
    }

    bool may_hold(uint32_t hash) const {
        if (bucket_count == 0 || bloom_words == 0)
            return false;
        const uint64_t bits = word_size * 8;
        const uint64_t byte =
            sizeof(GnuHashHeader) + (hash / bits & (bloom_words - 1)) * word_size + (hash & (bits - 1)) / 8;
        return (read_at<uint8_t>(bytes, byte) >> hash % 8 & 1) != 0;
    }
    uint32_t bucket(uint64_t index) const {
        return read_at<uint32_t>(bytes, sizeof(GnuHashHeader) + bloom_words * word_size + index * 4);
    }
    uint32_t chain(uint64_t symbol) const { return bucket(bucket_count + symbol - first_symbol); }

    std::string_view bytes;
    uint64_t word_size;
};

uint32_t sysv_hash(std::string_view name) {
    uint32_t hash = 0;
    for (const char c : name) {
        hash = (hash << 4) + static_cast<unsigned char>(c);
        hash = (hash ^ (hash >> 24 & 0xf0)) & 0x0fffffff;
    }
    return hash;
}

SymbolKind kind_from(uint8_t information) {
    const int type = ELF64_ST_TYPE(information);
    if (type == STT_FUNC || type == STT_GNU_IFUNC)
        return SymbolKind::function;
    return SymbolKind::variable;
}

bool is_copy_relocation(Machine machine, uint64_t type) {
    if (machine.is_aarch64())
        return type == R_AARCH64_COPY;
    if (machine.type == EM_PPC64)
        return type == R_PPC64_COPY;
    // R_386_COPY has the same number.
    return type == R_X86_64_COPY;
}

} // namespace

HashedName::HashedName(std::string_view name) : text(name) {
    for (const char c : name)
        hash = hash * 33 + static_cast<unsigned char>(c);
}

DynamicImage::DynamicImage(Contents contents)
    : m_contents(std::move(contents)), m_is_64_bit(machine().is_64_bit) {
    const FileKind kind = kind_of_file(bytes());
    if ((kind != FileKind::shared_library && kind != FileKind::program) || bytes()[EI_DATA] != ELFDATA2LSB)
        throw Error("it is no program or shared library");
    if (m_is_64_bit)
        read_headers<Layout64>();
    else
        read_headers<Layout32>();
}

template <class Layout>
void DynamicImage::read_headers() {
    const auto header = read_at<typename Layout::Header>(bytes(), 0);
    std::string_view dynamic;
    // On x86, a file without PT_GNU_STACK gets an executable stack.
    needs_executable_stack = is_one_of(static_cast<int>(header.e_machine), EM_X86_64, EM_386);
    for (uint64_t i = 0; i < header.e_phnum; i++) {
        const auto segment =
            read_at<typename Layout::ProgramHeader>(bytes(), header.e_phoff + i * header.e_phentsize);
        if (segment.p_type == PT_GNU_STACK)
            needs_executable_stack = segment.p_flags & PF_X;
        if (segment.p_filesz == 0 ||
            !is_one_of(static_cast<int>(segment.p_type), PT_LOAD, PT_INTERP, PT_DYNAMIC))
            continue;
        if (segment.p_offset > bytes().size() || bytes().size() - segment.p_offset < segment.p_filesz)
            throw Error("it is truncated");
        if (segment.p_type == PT_LOAD)
            m_segments.push_back({segment.p_vaddr, segment.p_offset, segment.p_filesz});
        else if (segment.p_type == PT_INTERP)
            interpreter = string_at(bytes(), segment.p_offset);
        else
            dynamic = bytes().substr(segment.p_offset, segment.p_filesz);
    }

    const auto tags = DynamicTags::read<typename Layout::Dynamic>(dynamic);
    const auto table = [&](int64_t tag) -> std::string_view {
        if (tags.value(tag) == 0)
            return {};
        return at_address(tags.value(tag));
    };
    const auto sized_table = [&](int64_t tag, int64_t size_tag) -> std::string_view {
        if (tags.value(size_tag) == 0)
            return {};
        return table(tag).substr(0, tags.value(size_tag));
    };
    const auto text = [&](int64_t tag) -> std::optional<std::string> {
        if (!tags.has(tag))
            return std::nullopt;
        return std::string(string_at(m_strings, tags.value(tag)));
    };

    m_strings = table(DT_STRTAB);
    m_symbols = table(DT_SYMTAB);
    m_gnu_hash = table(DT_GNU_HASH);
    m_sysv_hash = table(DT_HASH);
    m_version_indices = table(DT_VERSYM);
    soname = text(DT_SONAME).value_or("");
    rpath = text(DT_RPATH);
    runpath = text(DT_RUNPATH);
    skips_default_folders = tags.value(DT_FLAGS_1) & DF_1_NODEFLIB;
    is_program = header.e_type == ET_EXEC || tags.value(DT_FLAGS_1) & DF_1_PIE;
    for (const int64_t kind : {DT_NEEDED, DT_FILTER})
        for (const uint64_t name : tags.values(kind))
            needed.emplace_back(string_at(m_strings, name));

    // The relative relocations come first and name no symbol. They are most of a large library's.
    std::string_view with_addends = sized_table(DT_RELA, DT_RELASZ);
    const uint64_t relative_size = tags.value(DT_RELACOUNT) * 3 * elf_word_size(m_is_64_bit);
    with_addends.remove_prefix(std::min<uint64_t>(relative_size, with_addends.size()));
    m_relocations = {{with_addends, true},
                     {sized_table(DT_REL, DT_RELSZ), false},
                     {sized_table(DT_JMPREL, DT_PLTRELSZ), tags.value(DT_PLTREL) == DT_RELA}};
    read_versions(table(DT_VERNEED), tags.value(DT_VERNEEDNUM), table(DT_VERDEF), tags.value(DT_VERDEFNUM));
}

void DynamicImage::read_versions(std::string_view needs, uint64_t need_count, std::string_view definitions,
                                 uint64_t count) {
    const auto name_version = [this](uint16_t number, uint64_t name) {
        const size_t index = number & (k_hidden_version - 1);
        m_version_names.resize(std::max(m_version_names.size(), index + 1));
        m_version_names[index] = string_at(m_strings, name);
        return m_version_names[index];
    };
    for (uint64_t at = 0, i = 0; i < std::min<uint64_t>(need_count, k_hidden_version); i++) {
        const auto need = read_at<Elf64_Verneed>(needs, at);
        uint64_t item_at = at + need.vn_aux;
        for (uint64_t j = 0; j < need.vn_cnt; j++) {
            // A damaged file may list more than there are version numbers.
            if (version_needs.size() >= k_hidden_version)
                break;
            const auto item = read_at<Elf64_Vernaux>(needs, item_at);
            version_needs.push_back({string_at(m_strings, need.vn_file),
                                     name_version(item.vna_other, item.vna_name),
                                     (item.vna_flags & VER_FLG_WEAK) != 0});
            item_at += item.vna_next;
        }
        at += need.vn_next;
    }
    for (uint64_t at = 0, i = 0; i < std::min<uint64_t>(count, k_hidden_version); i++) {
        const auto definition = read_at<Elf64_Verdef>(definitions, at);
        const uint64_t name = read_at<Elf64_Verdaux>(definitions, at + definition.vd_aux).vda_name;
        // The base version is the file's own name, and no symbol's version.
        if (definition.vd_flags & VER_FLG_BASE)
            versions.push_back(string_at(m_strings, name));
        else
            versions.push_back(name_version(definition.vd_ndx, name));
        at += definition.vd_next;
    }
}

std::string_view DynamicImage::at_address(uint64_t address) const {
    for (const Segment& segment : m_segments)
        if (address >= segment.address && address - segment.address < segment.size)
            return bytes().substr(segment.offset + (address - segment.address));
    throw Error("its dynamic section is damaged");
}

DynamicImage::Entry DynamicImage::entry(uint64_t index) const {
    const auto from = [](const auto& symbol) {
        return Entry{symbol.st_name, symbol.st_value, symbol.st_size, symbol.st_info,
                     symbol.st_shndx != SHN_UNDEF};
    };
    if (m_is_64_bit)
        return from(read_at<Elf64_Sym>(m_symbols, index * sizeof(Elf64_Sym)));
    return from(read_at<Elf32_Sym>(m_symbols, index * sizeof(Elf32_Sym)));
}

uint16_t DynamicImage::version_index(uint64_t index) const {
    if (m_version_indices.empty())
        return VER_NDX_GLOBAL;
    return read_at<uint16_t>(m_version_indices, index * 2);
}

std::string_view DynamicImage::version_name(uint64_t index) const {
    const size_t number = version_index(index) & (k_hidden_version - 1);
    if (number >= m_version_names.size())
        return {};
    return m_version_names[number];
}

uint64_t DynamicImage::symbol_count() const {
    if (m_gnu_hash.empty() && m_sysv_hash.empty())
        return 0;
    if (m_gnu_hash.empty())
        return read_at<uint32_t>(m_sysv_hash, 4);
    // GNU's table holds no count. The last symbol is the end of the last chain.
    const GnuHash table(m_gnu_hash, m_is_64_bit);
    uint64_t last = 0;
    for (uint64_t i = 0; i < table.bucket_count; i++)
        last = std::max<uint64_t>(last, table.bucket(i));
    if (last < table.first_symbol)
        return 0;
    while (table.chain(last) % 2 == 0)
        last++;
    return last + 1;
}

template <class Accept>
bool DynamicImage::find(const HashedName& name, Accept accept) const {
    const auto is_wanted = [&](uint64_t index) {
        const Entry symbol = entry(index);
        return symbol.defined && ELF64_ST_BIND(symbol.information) != STB_LOCAL &&
               string_at(m_strings, symbol.name) == name.text && accept(index);
    };
    if (!m_gnu_hash.empty()) {
        const GnuHash table(m_gnu_hash, m_is_64_bit);
        if (!table.may_hold(name.hash))
            return false;
        const uint64_t first = table.bucket(name.hash % table.bucket_count);
        if (first == 0)
            return false;
        for (uint64_t index = first;; index++) {
            const uint32_t hash = table.chain(index);
            if (hash / 2 == name.hash / 2 && is_wanted(index))
                return true;
            if (hash % 2 == 1)
                return false;
        }
    }
    if (m_sysv_hash.empty())
        return false;
    // System V's table: two counts, the first symbol of each bucket, and for each symbol the next in its
    // chain.
    const auto word = [this](uint64_t index) { return read_at<uint32_t>(m_sysv_hash, index * 4); };
    const uint64_t buckets = word(0);
    if (buckets == 0)
        return false;
    uint64_t index = word(2 + sysv_hash(name.text) % buckets);
    // The count of steps ends a chain that loops.
    for (size_t steps = 0; index != 0 && steps < m_sysv_hash.size() / 4; steps++) {
        if (is_wanted(index))
            return true;
        index = word(2 + buckets + index);
    }
    return false;
}

std::vector<Import> DynamicImage::imports() const {
    std::vector<Import> found;
    std::vector<bool> seen(m_symbols.size() / sizeof(Elf32_Sym) + 1);
    const uint64_t word = elf_word_size(m_is_64_bit);
    for (const auto& [table, has_addends] : m_relocations) {
        // An entry is r_offset, r_info, and perhaps r_addend.
        uint64_t entry_size = 2 * word;
        if (has_addends)
            entry_size += word;
        const bool is_procedure_table = &table == &m_relocations.back().bytes;
        for (uint64_t at = word; at < table.size(); at += entry_size) {
            const auto [index, type] = read_relocation_target(table, at, m_is_64_bit);
            if (index == 0)
                continue;
            const Entry symbol = entry(index);
            const bool copied = symbol.defined && is_copy_relocation(machine(), type);
            const int binding = ELF64_ST_BIND(symbol.information);
            if (binding == STB_LOCAL || (symbol.defined && !copied) || seen[index])
                continue;
            seen[index] = true;
            found.push_back({string_at(m_strings, symbol.name), version_name(index), binding == STB_WEAK,
                             copied, is_procedure_table});
        }
    }
    return found;
}

bool DynamicImage::binds(const HashedName& name, std::string_view version) const {
    return find(name, [&](uint64_t index) {
        const uint16_t number = version_index(index);
        const bool hidden = number & k_hidden_version;
        // A reference without a version takes the default one, or the oldest.
        if (version.empty())
            return !hidden || (number & (k_hidden_version - 1)) <= 2;
        return version_name(index) == version || (version_name(index).empty() && !hidden);
    });
}

bool DynamicImage::exports(const HashedName& name) const {
    return find(name, [this](uint64_t index) { return !(version_index(index) & k_hidden_version); });
}

SymbolKind DynamicImage::kind_of(const HashedName& name) const {
    SymbolKind kind = SymbolKind::unknown;
    find(name, [&](uint64_t index) {
        kind = kind_from(entry(index).information);
        return true;
    });
    return kind;
}

bool DynamicImage::exports_any(const std::function<bool(const Symbol&)>& fits) const {
    bool found = false;
    for_each_export([&](const Symbol& symbol) { found = found || fits(symbol); });
    return found;
}

void DynamicImage::for_each_export(const std::function<void(const Symbol&)>& visit) const {
    for (uint64_t index = 1, count = symbol_count(); index < count; index++) {
        const Entry symbol = entry(index);
        const int binding = ELF64_ST_BIND(symbol.information);
        if (!symbol.defined || binding == STB_LOCAL || version_index(index) & k_hidden_version)
            continue;
        Symbol exported{string_at(m_strings, symbol.name), Binding::global, kind_from(symbol.information),
                        true};
        if (binding == STB_WEAK)
            exported.binding = Binding::weak;
        visit(exported);
    }
}

std::string_view DynamicImage::code_of(std::string_view function) const {
    std::string_view code;
    find(HashedName(function), [&](uint64_t index) {
        code = at_address(entry(index).address).substr(0, entry(index).size);
        return true;
    });
    return code;
}

} // namespace cudacc
