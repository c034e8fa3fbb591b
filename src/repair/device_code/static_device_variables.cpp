#include "repair/device_code/static_device_variables.h"

#include "binary/cubin.h"
#include "symbol/names.h"
#include "util/pattern.h"

#include <map>

namespace cudacc {
namespace {

// nvcc writes __nv_static_N_, then N characters that stand for the file, an underscore, and the name.
std::string name_without_file(const std::string& symbol) {
    static const Regex prefix("^__nv_static_([0-9]+)_");
    size_t start = 0;
    if (const std::optional<Strings> found = prefix.search(symbol))
        start = (*found)[0].size() + static_cast<size_t>(leading_number((*found)[1])) + 1;
    return std::string(identifier_of(symbol.substr(std::min(start, symbol.size()))));
}

// By their names in the source. Those that it reaches through static functions and tables are included.
std::map<std::string, CubinSymbol> static_variables_of(const std::string& function, const ObjectFile& cubin) {
    std::map<std::string, CubinSymbol> variables;
    Strings users{function};
    for (size_t i = 0; i < users.size(); i++) {
        for (const CubinSymbol& symbol : symbols_used_by(users[i], cubin)) {
            // ptxas puts a function's literals into FUNCTION.const_opt.N.
            if (symbol.binding != Binding::local || contains(symbol.name, ".const_opt."))
                continue;
            add_once(users, symbol.name);
            if (!symbol.is_function &&
                is_one_of(symbol.memory, CubinSymbol::global, CubinSymbol::managed, CubinSymbol::constant))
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
    if (variable.memory == CubinSymbol::managed)
        return true;
    if (std::ranges::any_of(object.object->symbols(), is_const_counterpart))
        return false;
    // Only the host can write to constant memory.
    return variable.memory != CubinSymbol::constant ||
           std::ranges::any_of(object.object->symbols(), writes_variables);
}

} // namespace

Strings writable_static_variables(const std::string& function, const RelocatableCode& first,
                                  const RelocatableCode& second) {
    Strings names;
    for (const RelocatableCode* code : {&first, &second})
        for (const auto& [name, variable] : static_variables_of(function, code->cubins[0]))
            if (may_be_written(name, variable, *code->object))
                add_once(names, name);
    return names;
}

} // namespace cudacc
