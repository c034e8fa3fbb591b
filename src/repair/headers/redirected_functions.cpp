#include "repair/headers/redirected_functions.h"

#include "repair/proof/host_text.h"
#include "source/name_uses.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

using SymbolsByFunction = std::map<std::string, std::string>;

// These check their buffers, take today's types, or also read a later standard's numbers.
bool is_same_function_by_other_symbol(const std::string& symbol) {
    return matches_any({"*_chk", "*64*", "__isoc*", "*ieee128", "__nldbl_*"}, symbol);
}

// From declarations such as: extern int getopt (int, char**, const char*) __asm__ ("" "__posix_getopt");
SymbolsByFunction redirections_in(const Preprocessed& text) {
    static const Regex redirection(R"re(([A-Za-z_0-9]+) *[(].*__asm(__)? *[(][" ]*"([A-Za-z_0-9]+)")re");
    Strings code;
    for (const InstalledText& piece : text.installed)
        append(code, split(piece.text, "\n"));
    std::erase_if(code, [](const std::string& line) { return line.starts_with('#'); });

    SymbolsByFunction symbols;
    for (const std::string& declaration : split(join(code), ";{}")) {
        if (!contains(declaration, "__asm"))
            continue;
        const std::optional<Strings> groups = redirection.search(declaration);
        if (groups && (*groups)[1] != groups->back() && !is_same_function_by_other_symbol(groups->back()))
            symbols[(*groups)[1]] = groups->back();
    }
    return symbols;
}

} // namespace

std::optional<std::string> function_changed_by(const Strings& options, const TranslationUnit& unit,
                                               const CompileContext& context) {
    Compilation changed = unit.compilation;
    append(changed.options, options);
    std::vector<SymbolsByFunction::value_type> differences;
    std::ranges::set_symmetric_difference(redirections_in(host_text(unit.compilation, context)),
                                          redirections_in(host_text(changed, context)),
                                          std::back_inserter(differences));
    for (const auto& [function, symbol] : differences)
        if (!uses_of(unit, {function}).empty())
            return function;
    return std::nullopt;
}

} // namespace cudacc
