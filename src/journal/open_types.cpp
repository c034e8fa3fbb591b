#include "journal/open_types.h"

#include "source/brackets.h"
#include "tables/headers.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

bool names_a_type(std::string_view word) {
    return is_one_of(word, "char", "short", "int", "long", "signed", "unsigned", "float", "double", "half",
                     "__half", "bool", "typedef", "using") ||
           word.ends_with("_t");
}

// The name of a typedef shows only by its place: in `real8 scale`, or as the whole of `#define REAL real8`.
bool may_name_own_type(const SourceFile& file, size_t index) {
    const Token& token = file.tokens[index];
    if (!token.is_identifier() || token.text.starts_with('_') ||
        is_one_of(token.text, "void", "extern", "static", "inline", "const", "constexpr", "noexcept",
                  "restrict", "namespace"))
        return false;
    if (matches("@(true|false|*@(EXPORT|IMPORT|API|DLL|LOCAL|HIDDEN|INLINE|DEPRECATED)*)", token.text))
        return false;
    const Token* next = index + 1 < file.tokens.size() ? &file.tokens[index + 1] : nullptr;
    if (token.in_directive)
        return file.text_at(index - 2) == "define" &&
               (!next || !next->in_directive || next->starts_directive);
    return next && !next->in_directive && (next->is_identifier() || next->text == "*");
}

bool is_compilers_macro(std::string_view name) {
    return matches_any(header_tables().compilers_macros, name);
}

// X for #ifndef X and for #if !defined(X), and otherwise "".
std::string_view macro_tested_for_absence(const Directive& directive) {
    const std::span<const Token> words = directive.arguments;
    if (directive.name == "ifndef" && !words.empty())
        return words[0].text;
    if (directive.name == "if" && words.size() == 5 && words[0].text == "!" && words[1].text == "defined")
        return words[3].text;
    return "";
}

// #ifndef X, then #define X with no value or with 1. Unlike an include guard, it may enclose a part of the
// file.
bool guards_against_repetition(const std::vector<Directive>& directives, size_t index) {
    if (index + 1 == directives.size())
        return false;
    const std::span<const Token> defined = directives[index + 1].arguments;
    return directives[index + 1].name == "define" && !defined.empty() &&
           macro_tested_for_absence(directives[index]) == defined[0].text &&
           (defined.size() == 1 || defined[1].text == "1");
}

bool tests_users_macro(const Directive& directive) {
    return std::ranges::any_of(directive.arguments, [](const Token& token) {
        return token.is_identifier() && token.text != "defined" && !is_compilers_macro(token.text);
    });
}

// For each token, whether it stands in a branch that a -D can choose.
std::vector<bool> tokens_under_options(const SourceFile& file) {
    const std::vector<Directive> directives = file.directives();
    std::vector<bool> marks(file.tokens.size());
    std::vector<bool> branches;
    for (size_t i = 0; i < directives.size(); i++) {
        const Directive& directive = directives[i];
        if (is_one_of(directive.name, "if", "ifdef", "ifndef"))
            branches.push_back(tests_users_macro(directive) && !guards_against_repetition(directives, i));
        else if (directive.name == "elif" && !branches.empty() && tests_users_macro(directive))
            branches.back() = true;
        else if (directive.name == "endif" && !branches.empty())
            branches.pop_back();
        const size_t end = i + 1 < directives.size() ? directives[i + 1].position : marks.size();
        const bool is_chosen = std::ranges::count(branches, true) > 0;
        for (size_t token = directive.position; token < end; token++)
            marks[token] = is_chosen;
    }
    return marks;
}

} // namespace

bool has_types_under_option(const SourceFile& file) {
    const std::vector<bool> is_under_option = tokens_under_options(file);
    for (size_t i = 0; i < file.tokens.size(); i++) {
        const Token& token = file.tokens[i];
        const bool starts_function = !token.in_directive && token.text == "{" && file.text_at(i - 1) == ")";
        if (starts_function)
            i = closing_bracket(file.tokens, i).value_or(i);
        else if (is_under_option[i] && (names_a_type(token.text) || may_name_own_type(file, i)))
            return true;
    }
    return false;
}

} // namespace cudacc
