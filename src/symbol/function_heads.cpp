#include "symbol/function_heads.h"

#include "source/brackets.h"
#include "source/declarations.h"

#include <cstring>

namespace cudacc {
namespace {

// A type stands before the name. In a function, `x * f(y)` looks the same as `T* f(y)`, so there the type
// must start the statement.
bool follows_type(const SourceFile& file, size_t name, bool at_file_scope) {
    size_t type = name - 1;
    while (is_one_of(file.text_at(type), "*", "&"))
        type--;
    if (at_file_scope && is_one_of(file.text_at(type), ",", ")", ">"))
        return true;
    if (type >= file.tokens.size() || !file.tokens[type].is_identifier() || file.tokens[type].in_directive ||
        is_one_of(file.text_at(type), "return", "else", "do", "case", "sizeof", "new", "delete", "throw"))
        return false;
    if (at_file_scope || type + 1 == name)
        return true;
    return is_one_of(file.text_at(type - 1), ";", "{", "}", "extern", "const", "struct", "unsigned", "long");
}

// The end of the file if it is never closed.
size_t end_of_brackets(const SourceFile& file, size_t opening) {
    return closing_bracket(file.tokens, opening).value_or(file.tokens.size());
}

// What follows the parameters may be const, noexcept or a trailing result. A colon starts a constructor's
// initialisers.
bool is_followed_by_body(const SourceFile& file, size_t closing) {
    size_t next = closing + 1;
    while (!is_one_of(file.text_at(next), "{", ":", ";", "=", ",", ""))
        next++;
    return is_one_of(file.text_at(next), "{", ":");
}

// "Mixer::~Mixer", for the index of the last token.
std::string qualified_name_ending_at(const SourceFile& file, size_t last) {
    std::string name(file.text_at(last));
    size_t first = last;
    if (file.text_at(first - 1) == "~") {
        name.insert(0, "~");
        first--;
    }
    for (; first >= 2 && file.text_at(first - 1) == "::" && file.tokens[first - 2].is_identifier();
         first -= 2)
        name.insert(0, fmt::format("{}::", file.text_at(first - 2)));
    return name;
}

// What the brace adds to the names inside it: "fx::" for a namespace, and "" for extern "C". Nothing for any
// other block, whose definitions are not for other files.
std::optional<std::string> prefix_of_block(const SourceFile& file, size_t brace) {
    if (brace == 0)
        return std::nullopt;
    if (file.tokens[brace - 1].kind == TokenKind::string)
        return "";
    size_t first = brace - 1;
    while (file.text_at(first - 1) == "::")
        first -= 2;
    if (file.text_at(first - 1) != "namespace")
        return std::nullopt;
    return qualified_name_ending_at(file, brace - 1) + "::";
}

// string_view::find stops at each first letter, which all names of a library share.
size_t next_offset_of(std::string_view name, std::string_view bytes, size_t from) {
    const std::string_view rest = bytes.substr(from);
    const void* found = rest.empty() ? nullptr : memmem(rest.data(), rest.size(), name.data(), name.size());
    if (!found)
        return std::string_view::npos;
    return static_cast<size_t>(static_cast<const char*>(found) - bytes.data());
}

// Whether the name stands between a type and a parenthesis. A search of the bytes is far quicker than one of
// the tokens.
bool may_be_function_head(std::string_view name, const SourceFile& file) {
    const std::string_view bytes = file.contents.bytes;
    const auto offset_of = [](const Token& token) { return token.span().offset; };
    for (size_t offset = next_offset_of(name, bytes, 0); offset != std::string_view::npos;
         offset = next_offset_of(name, bytes, offset + 1)) {
        const size_t index =
            std::ranges::lower_bound(file.tokens, offset, {}, offset_of) - file.tokens.begin();
        if (file.text_at(index) == name && file.text_at(index + 1) == "(" && follows_type(file, index, true))
            return true;
    }
    return false;
}

std::optional<Place> first_written(const std::vector<const SourceFile*>& files, std::string_view name,
                                   bool needs_body) {
    for (const SourceFile* file : files)
        for (const WrittenFunction& function : functions_named(name, *file))
            if (function.has_body || !needs_body)
                return Place{file->path, function.line};
    return std::nullopt;
}

} // namespace

std::vector<WrittenFunction> functions_written_in(const SourceFile& file) {
    std::vector<WrittenFunction> functions;
    FileScope scope;
    bool is_static = false;
    bool is_inline = false;
    for (size_t i = 0; i < file.tokens.size(); i++) {
        const Token& token = file.tokens[i];
        if (token.in_directive)
            continue;
        scope.advance(file.tokens, i);
        if (is_one_of(token.text, ";", "{", "}"))
            is_static = is_inline = false;
        is_static |= token.text == "static";
        is_inline |= contains(token.text, "inline") || contains(token.text, "INLINE");
        if (!token.is_identifier() || file.text_at(i + 1) != "(" ||
            !follows_type(file, i, scope.is_current()))
            continue;
        const bool has_body = scope.is_current() && file.text_at(end_of_brackets(file, i + 1) + 1) == "{";
        functions.push_back({token.text, token.line, has_body, is_static, is_inline});
    }
    return functions;
}

std::vector<WrittenFunction> functions_named(std::string_view name, const SourceFile& file) {
    if (!may_be_function_head(name, file))
        return {};
    return filtered(functions_written_in(file),
                    [&](const WrittenFunction& function) { return function.name == name; });
}

std::optional<Place> hand_declaration(const std::vector<const SourceFile*>& files, std::string_view name) {
    return first_written(files, name, false);
}

std::optional<Place> hand_definition(const std::vector<const SourceFile*>& files, std::string_view name) {
    return first_written(files, name, true);
}

std::vector<ScopedDefinition> scoped_definitions_in(const SourceFile& file) {
    std::vector<ScopedDefinition> definitions;
    Strings prefixes;
    bool is_skipped = false; // up to the end of this declaration
    for (size_t i = 0; i < file.tokens.size(); i++) {
        const Token& token = file.tokens[i];
        if (token.in_directive)
            continue;
        is_skipped |= is_one_of(token.text, "static", "inline", "constexpr", "template", "=");
        if (token.text == "{") {
            if (const std::optional<std::string> prefix = prefix_of_block(file, i))
                prefixes.push_back(*prefix);
            else
                i = end_of_brackets(file, i);
        } else if (token.text == "}" && !prefixes.empty()) {
            prefixes.pop_back();
        } else if (token.is_identifier() && file.text_at(i + 1) == "(") {
            const std::string name = join(prefixes, "") + qualified_name_ending_at(file, i);
            i = end_of_brackets(file, i + 1);
            if (!is_skipped && contains(name, "::") && is_followed_by_body(file, i))
                definitions.push_back({name, token.line});
            is_skipped |= file.text_at(i + 1) == ":";
        }
        if (is_one_of(token.text, ";", "{", "}"))
            is_skipped = false;
    }
    return definitions;
}

} // namespace cudacc
