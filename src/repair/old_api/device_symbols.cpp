#include "repair/old_api/device_symbols.h"

#include "source/brackets.h"

namespace cudacc {
namespace {

// The tokens of one declaration outside classes and functions, or of a brace of a namespace.
struct OuterDeclaration {
    const OwnCode& code;
    size_t start = 0;
    size_t end = 0;

    std::string_view text_at(size_t index) const { return index < end ? code.tokens[index].text : ""; }
    bool is_function() const { return code.scopes.of_token[start].function != 0; }

    // Up to any body or initialiser.
    std::span<const Token> head() const {
        size_t last = start;
        while (last < end && !is_one_of(text_at(last), "{", "="))
            last++;
        return std::span(code.tokens).subspan(start, last - start);
    }
    bool head_has(std::string_view word) const { return is_in(word, head(), &Token::text); }
    // The preprocessor has turned __device__ into __attribute__((device)).
    bool has_attribute(std::string_view name) const {
        const std::span<const Token> tokens = head();
        for (size_t i = 3; i < tokens.size(); i++)
            if (tokens[i].text == name && tokens[i - 3].text == "__attribute__")
                return true;
        return false;
    }
};

std::vector<size_t> declared_variables(const OuterDeclaration& declaration) {
    std::vector<size_t> names;
    int depth = 0;
    bool is_in_initialiser = false;
    for (size_t i = declaration.start; i < declaration.end; i++) {
        const Token& token = declaration.code.tokens[i];
        if (token.text == "<")
            depth++;
        else if (token.text == ">")
            depth--;
        depth += depth_change(token);
        if (depth != 0)
            continue;
        if (is_one_of(token.text, "=", ","))
            is_in_initialiser = token.text == "=";
        if (token.is_identifier() && !is_in_initialiser && declaration.text_at(i - 1) != "::" &&
            is_one_of(declaration.text_at(i + 1), ";", ",", "[", "="))
            names.push_back(i);
    }
    return names;
}

std::vector<size_t> declared_device_names(const OuterDeclaration& declaration) {
    if (declaration.is_function()) {
        if (!declaration.has_attribute("global"))
            return {};
        return filtered(declaration.code.scopes.free_functions,
                        [&](size_t index) { return index >= declaration.start && index < declaration.end; });
    }
    const bool is_on_device = declaration.has_attribute("device") || declaration.has_attribute("constant") ||
                              declaration.has_attribute("managed");
    if (!is_on_device || declaration.has_attribute("shared"))
        return {};
    return declared_variables(declaration);
}

} // namespace

DeviceSymbols DeviceSymbols::of(const OwnCode& code) {
    DeviceSymbols symbols;
    // For each open brace, whether it is a namespace's. The others are those of extern "C".
    std::vector<bool> braces;
    for (size_t start = 0, end = 0; start < code.tokens.size(); start = end) {
        end = start + 1;
        while (end < code.tokens.size() && !code.scopes.of_token[end].starts_top_level)
            end++;
        const OuterDeclaration declaration{code, start, end};
        const bool is_in_namespace = is_in(true, braces);
        symbols.is_in_namespace.resize(end, is_in_namespace);

        if (declaration.text_at(start) == "}" && !braces.empty())
            braces.pop_back();
        if (declaration.text_at(end - 1) == "{")
            braces.push_back(declaration.head_has("namespace"));

        const bool is_kernel = declaration.is_function();
        for (const size_t index : declared_device_names(declaration))
            symbols.all.push_back(
                {.name = code.tokens[index].text,
                 .index = index,
                 .is_kernel = is_kernel,
                 .is_in_namespace = is_in_namespace,
                 .is_extern = declaration.head_has("extern") && !declaration.head_has("\"C\""),
                 .needs_more_than_name =
                     declaration.head_has("template") || (!is_kernel && declaration.head_has("void"))});
    }
    return symbols;
}

} // namespace cudacc
