#include "repair/device_code/static_device_variables.h"

#include "symbol/names.h"
#include "util/pattern.h"

#include <elf.h>
#include <map>

namespace cudacc {
namespace {

// A cubin has a variable's kind of memory in st_other.
constexpr uint8_t k_memory_mask = 0xe4;
constexpr uint8_t k_global_memory = 0x20;
constexpr uint8_t k_managed_memory = 0x24;
constexpr uint8_t k_constant_memory = 0x80;

struct CubinSymbol {
    std::string name;
    uint8_t memory = 0;
    bool is_function = false;
};

// Those of the file's own that the function's relocations name.
std::vector<CubinSymbol> local_symbols_in(const std::string& function, std::string_view cubin) {
    const std::string_view symbols = section_of(cubin, ".symtab");
    const std::string_view names = section_of(cubin, ".strtab");
    std::vector<CubinSymbol> found;
    for (const auto& [prefix, size] :
         {std::pair(".rel.text.", sizeof(Elf64_Rel)), std::pair(".rela.text.", sizeof(Elf64_Rela))}) {
        const std::string_view relocations = section_of(cubin, prefix + function);
        for (size_t at = 0; at + size <= relocations.size(); at += size) {
            const uint64_t index = ELF64_R_SYM(read_at<Elf64_Rel>(relocations, at).r_info);
            const auto symbol = read_at<Elf64_Sym>(symbols, index * sizeof(Elf64_Sym));
            if (ELF64_ST_BIND(symbol.st_info) != STB_LOCAL || symbol.st_name >= names.size())
                continue;
            const std::string_view name = names.substr(symbol.st_name);
            found.push_back({std::string(name.substr(0, name.find('\0'))),
                             static_cast<uint8_t>(symbol.st_other & k_memory_mask),
                             ELF64_ST_TYPE(symbol.st_info) == STT_FUNC});
        }
    }
    return found;
}

// nvcc writes __nv_static_N_, then N characters that stand for the file, an underscore, and the name.
std::string name_without_file(const std::string& symbol) {
    static const Regex prefix("^__nv_static_([0-9]+)_");
    size_t start = 0;
    if (const std::optional<Strings> found = prefix.search(symbol))
        start = (*found)[0].size() + static_cast<size_t>(leading_number((*found)[1])) + 1;
    return std::string(identifier_of(symbol.substr(std::min(start, symbol.size()))));
}

// By their names in the source. Those of the static functions that it calls are included.
std::map<std::string, CubinSymbol> static_variables_of(const std::string& function, const ObjectFile& cubin) {
    std::map<std::string, CubinSymbol> variables;
    Strings functions{function};
    for (size_t i = 0; i < functions.size(); i++) {
        for (const CubinSymbol& symbol : local_symbols_in(functions[i], cubin.bytes())) {
            if (symbol.is_function)
                add_once(functions, symbol.name);
            else if (is_one_of(symbol.memory, k_global_memory, k_managed_memory, k_constant_memory))
                variables.emplace(name_without_file(symbol.name), symbol);
        }
    }
    return variables;
}

bool may_be_written(const std::string& name, const CubinSymbol& variable, const Binary& object) {
    // Each has a counterpart in the host's code, which lies in .bss unless the variable is const.
    const auto is_const_counterpart = [&](const Symbol& symbol) {
        return symbol.defined && symbol.kind == SymbolKind::variable && !symbol.is_zeroed &&
               identifier_of(symbol.name) == name;
    };
    const auto writes_variables = [](const Symbol& symbol) {
        return !symbol.defined && matches("cuda*@(ToSymbol|GetSymbolAddress)*", std::string(symbol.name));
    };
    if (variable.memory == k_managed_memory)
        return true;
    if (std::ranges::any_of(object.object->symbols(), is_const_counterpart))
        return false;
    // Only the host can write to constant memory.
    return variable.memory != k_constant_memory ||
           std::ranges::any_of(object.object->symbols(), writes_variables);
}

} // namespace

Strings unequal_static_variables(const std::string& function, const RelocatableCode& first,
                                 const RelocatableCode& second) {
    const std::map<std::string, CubinSymbol> others = static_variables_of(function, second.cubin);
    Strings names;
    for (const auto& [name, variable] : static_variables_of(function, first.cubin)) {
        const auto other = others.find(name);
        if (other == others.end())
            continue;
        if (may_be_written(name, variable, *first.object) ||
            may_be_written(name, other->second, *second.object) ||
            first.cubin.code_of(variable.name) != second.cubin.code_of(other->second.name))
            names.push_back(name);
    }
    return names;
}

} // namespace cudacc
