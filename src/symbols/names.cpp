#include "symbols/names.h"

#include "symbols/cfront.h"

#include <cctype>
#include <cstdlib>
#include <cxxabi.h>

namespace cudacc {
namespace {

constexpr size_t k_longest_demangled = 4096;

// Cuts at each separator that stands outside all brackets.
Words split_outside_brackets(std::string_view text, std::string_view separator) {
    Words pieces(1);
    int depth = 0;
    for (size_t i = 0; i < text.size(); i++) {
        if (depth == 0 && text.substr(i).starts_with(separator)) {
            pieces.emplace_back();
            i += separator.size() - 1;
            continue;
        }
        depth += contains("(<[", text.substr(i, 1)) - contains(")>]", text.substr(i, 1));
        pieces.back() += text[i];
    }
    return pieces;
}

size_t opening_parenthesis(std::string_view text, size_t closing) {
    int depth = 0;
    for (size_t i = closing + 1; i-- > 0;)
        if ((depth += (text[i] == ')') - (text[i] == '(')) == 0)
            return i;
    return 0;
}

} // namespace

Mangling mangling_of(std::string_view symbol) {
    if (symbol.starts_with("_Z"))
        return Mangling::gnu;
    return decode_cfront(symbol) ? Mangling::cfront : Mangling::none;
}

std::string demangled(std::string_view symbol) {
    std::string text(symbol);
    if (!symbol.starts_with("_Z") || symbol.size() > k_longest_demangled)
        return decode_cfront(symbol).value_or(text);
    if (char* readable = abi::__cxa_demangle(text.c_str(), nullptr, nullptr, nullptr)) {
        text = readable;
        std::free(readable);
    }
    return text;
}

std::string_view identifier_of(std::string_view symbol) {
    if (!symbol.starts_with("_Z")) {
        if (mangling_of(symbol) == Mangling::none)
            return symbol;
        return symbol.substr(0, Name(symbol).identifier.size());
    }
    const bool is_nested = symbol.starts_with("_ZN");
    std::string_view rest = symbol.substr(std::min(symbol.find_first_not_of("NKVL", 2), symbol.size()));
    std::string_view identifier;
    while (const int length = std::max(leading_number(rest), 0)) {
        rest.remove_prefix(std::min(rest.find_first_not_of("0123456789"), rest.size()));
        identifier = rest.substr(0, static_cast<size_t>(length));
        rest.remove_prefix(identifier.size());
        if (!is_nested)
            break;
        if (rest.starts_with('L'))
            rest.remove_prefix(1);
    }
    return identifier.empty() ? symbol : identifier;
}

Name::Name(std::string_view symbol)
    : mangling(mangling_of(symbol)), text(demangled(symbol)), identifier(text) {
    if (mangling == Mangling::none)
        return;
    std::string head = text;
    if (const size_t closing = text.rfind(')');
        closing != std::string::npos && !contains(text.substr(closing), "::")) {
        const size_t opening = opening_parenthesis(text, closing);
        const std::string list = text.substr(opening + 1, closing - opening - 1);
        parameters = list.empty() ? Words{} : split_outside_brackets(list, ", ");
        head = text.substr(0, opening);
    }
    // A template's name starts with its result type.
    if (!contains(head, "operator"))
        head = split_outside_brackets(head, " ").back();
    Words path = split_outside_brackets(head, "::");
    const std::string last = path.back();
    path.pop_back();
    scope = join(path, "::");
    identifier = last.starts_with("operator") ? last : last.substr(0, last.find_first_of("<["));
    has_abi_tag = contains(last, "[abi:");
    template_arguments = last.substr(std::min(last.find('<', identifier.size()), last.size()));
}

} // namespace cudacc
