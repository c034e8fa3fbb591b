#include "binary/cubin.h"

#include "binary/file.h"

#include <elf.h>
#include <map>
#include <set>

namespace cudacc {
namespace {

// A cubin has a variable's kind of memory in st_other.
constexpr uint8_t k_memory_mask = 0xe4;

Binding binding_of(const Elf64_Sym& symbol) {
    switch (ELF64_ST_BIND(symbol.st_info)) {
    case STB_LOCAL:
        return Binding::local;
    case STB_WEAK:
        return Binding::weak;
    default:
        return Binding::global;
    }
}

std::string_view name_of(const Elf64_Sym& symbol, std::string_view names) {
    const std::string_view rest = names.substr(std::min<size_t>(symbol.st_name, names.size()));
    return rest.substr(0, rest.find('\0'));
}

// The indexes of the symbols whose addresses go into that function or variable, by their place in it.
std::multimap<uint64_t, uint64_t> relocations_in(const Elf64_Sym& symbol, std::string_view cubin) {
    const auto header = read_at<Elf64_Ehdr>(cubin, 0);
    std::multimap<uint64_t, uint64_t> targets;
    for (size_t i = 0; i < header.e_shnum; i++) {
        const auto section = read_at<Elf64_Shdr>(cubin, header.e_shoff + i * sizeof(Elf64_Shdr));
        const bool has_addends = section.sh_type == SHT_RELA;
        if (section.sh_info != symbol.st_shndx || !(has_addends || section.sh_type == SHT_REL))
            continue;
        const size_t size = has_addends ? sizeof(Elf64_Rela) : sizeof(Elf64_Rel);
        for (uint64_t at = 0; at + size <= section.sh_size; at += size) {
            const auto relocation = read_at<Elf64_Rel>(cubin, section.sh_offset + at);
            const uint64_t place = relocation.r_offset - symbol.st_value;
            if (place < symbol.st_size && ELF64_R_SYM(relocation.r_info) != 0)
                targets.emplace(place, ELF64_R_SYM(relocation.r_info));
        }
    }
    return targets;
}

// A kernel's .nv.info section is a list of attributes: a format, a kind, and 16 bits that are the value or,
// in one format, the size of the value that follows. The others hold indexes of symbols, which differ by
// file.
std::string launch_limits_of(const std::string& kernel, const ObjectFile& cubin) {
    constexpr uint8_t sized_format = 4;
    constexpr uint8_t most_threads = 0x05;
    constexpr uint8_t required_threads = 0x10;
    constexpr uint8_t cluster_size = 0x3d;
    const std::string_view info = section_of(cubin.bytes(), ".nv.info." + kernel);
    std::string limits;
    for (size_t at = 0; at + 4 <= info.size();) {
        size_t size = 4;
        if (read_at<uint8_t>(info, at) == sized_format)
            size += read_at<uint16_t>(info, at + 2);
        if (is_one_of(read_at<uint8_t>(info, at + 1), most_threads, required_threads, cluster_size))
            limits += info.substr(at, size);
        at += size;
    }
    return limits;
}

class CubinComparison {
public:
    CubinComparison(const ObjectFile& first, const ObjectFile& second) : m_first(first), m_second(second) {}

    bool are_alike(const std::string& first, const std::string& second) {
        if (!m_compared.emplace(first, second).second)
            return true;
        return m_first.code_of(first) == m_second.code_of(second) &&
               literals_of(first, m_first) == literals_of(second, m_second) &&
               launch_limits_of(first, m_first) == launch_limits_of(second, m_second) &&
               std::ranges::equal(symbols_used_by(first, m_first), symbols_used_by(second, m_second),
                                  std::bind_front(&CubinComparison::mean_the_same, this));
    }

private:
    // Those that no instruction can hold, such as most doubles.
    static std::string_view literals_of(const std::string& function, const ObjectFile& cubin) {
        return section_of(cubin.bytes(), ".nv.constant2." + function);
    }

    // Such a name contains a number, or a hash of its file.
    static bool is_named_by_compiler(const CubinSymbol& symbol) {
        return symbol.binding == Binding::local || contains(symbol.name, "$");
    }

    static bool is_own_copy(const CubinSymbol& symbol) {
        return symbol.is_defined && symbol.binding != Binding::global;
    }

    bool mean_the_same(const CubinSymbol& first, const CubinSymbol& second) {
        if (first.name != second.name && !(is_named_by_compiler(first) && is_named_by_compiler(second)))
            return false;
        if (!is_own_copy(first) || !is_own_copy(second))
            return first.name == second.name;
        return first.size == second.size && are_alike(first.name, second.name);
    }

    const ObjectFile& m_first;
    const ObjectFile& m_second;
    std::set<std::pair<std::string, std::string>> m_compared;
};

} // namespace

bool is_cubin(std::string_view bytes) {
    return Machine::of(bytes).type == EM_CUDA;
}

// The old format has the release in the ELF header, as 129 for 12.9. The new one, which all of CUDA 13
// uses, has a note with the banner of ptxas.
CudaVersion maker_of_cubin(std::string_view bytes) {
    constexpr std::string_view banner = "Cuda compilation tools, release ";
    if (!is_cubin(bytes))
        return {};
    if (const auto number = read_at<uint16_t>(bytes, offsetof(Elf64_Ehdr, e_version)); number > EV_CURRENT)
        return {number / 10, number % 10};
    const size_t at = bytes.find(banner);
    if (at == std::string_view::npos)
        return {};
    return CudaVersion::parse(bytes.substr(at + banner.size(), 8));
}

std::vector<CubinSymbol> symbols_used_by(const std::string& name, const ObjectFile& cubin) {
    const std::string_view symbols = section_of(cubin.bytes(), ".symtab");
    const std::string_view names = section_of(cubin.bytes(), ".strtab");
    const auto describe = [&](const auto& relocation) {
        const auto symbol = read_at<Elf64_Sym>(symbols, relocation.second * sizeof(Elf64_Sym));
        return CubinSymbol{.name = std::string(name_of(symbol, names)),
                           .binding = binding_of(symbol),
                           .is_defined = symbol.st_shndx != SHN_UNDEF,
                           .is_function = ELF64_ST_TYPE(symbol.st_info) == STT_FUNC,
                           .memory = static_cast<CubinSymbol::Memory>(symbol.st_other & k_memory_mask),
                           .size = symbol.st_size};
    };
    for (size_t at = 0; at + sizeof(Elf64_Sym) <= symbols.size(); at += sizeof(Elf64_Sym))
        if (const auto user = read_at<Elf64_Sym>(symbols, at); name_of(user, names) == name)
            return mapped(relocations_in(user, cubin.bytes()), describe);
    return {};
}

bool defines_alike(const std::string& name, const ObjectFile& first, const ObjectFile& second) {
    return is_in(name, first.symbols(), &Symbol::name) &&
           CubinComparison(first, second).are_alike(name, name);
}

} // namespace cudacc
