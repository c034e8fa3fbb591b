#include "buildfile/shell_variables.h"

#include "buildfile/build_file.h"
#include "buildfile/shell_syntax.h"
#include "util/environment.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// A space at which no word ends.
constexpr const char* k_quoted_space = "\4";
// A variable that doubles itself in a loop must not fill the memory.
constexpr size_t k_longest_shell_value = 1 << 16;

// Also without quotes.
std::string_view without_brackets(std::string_view piece, size_t opening_size) {
    piece.remove_prefix(std::min(opening_size, piece.size()));
    if (!piece.empty())
        piece.remove_suffix(1);
    return piece;
}

// Of the name in $NAME, $1 or $?.
size_t length_of_variable_name(std::string_view text) {
    size_t length = 0;
    while (length < text.size() && is_name_character(text[length]))
        length++;
    if (length == 0 && !text.empty() && contains("?@*#$!", text.substr(0, 1)))
        return 1;
    return length;
}

} // namespace

std::string ShellVariables::value_of(const std::string& expression) const {
    if (expression == "?")
        return k_last_status;
    const std::string name = expression.substr(0, length_of_variable_name(expression));
    const std::string modifier = expression.substr(name.size());
    const bool has_default = matches("?(:)[-=]*", modifier);
    if (!modifier.empty() && !has_default)
        return k_unknown_text;
    const auto known = m_values.find(name);
    std::string value = known == m_values.end() ? variable(name.c_str()) : known->second;
    if (value.empty() && has_default && !matches("[0-9]", name))
        return expand_text(modifier.substr(modifier.find_first_of("-=") + 1), false);
    // `read` or another file may have set it.
    if ((value.empty() && known == m_values.end()) || value.size() > k_longest_shell_value)
        return k_unknown_text;
    return value;
}

std::string ShellVariables::expand_text(std::string_view text, bool is_quoted) const {
    std::string result;
    for (size_t at = 0; at < text.size();) {
        std::string_view piece = text.substr(at, end_of_shell_piece(text, at) - at);
        if (is_quoted && is_one_of(piece[0], '\'', '=', '<'))
            piece = piece.substr(0, 1);
        if (piece == "$")
            piece = text.substr(at, 1 + length_of_variable_name(text.substr(at + 1)));
        at += piece.size();

        const bool is_pattern = !is_quoted && is_one_of(piece, "*", "?", "~");
        if (piece == "\"$@\"")
            result += value_of("@");
        else if (piece.starts_with('"'))
            result += replace_all(expand_text(without_brackets(piece, 1), true), " ", k_quoted_space);
        else if (piece.starts_with('\'') && !is_quoted)
            result += replace_all(std::string(without_brackets(piece, 1)), " ", k_quoted_space);
        else if (piece.starts_with("${"))
            result += value_of(std::string(without_brackets(piece, 2)));
        else if (is_pattern || piece.starts_with('`') || piece.substr(1).starts_with('('))
            result += k_unknown_text;
        else if (piece.starts_with('$') && piece.size() > 1)
            result += value_of(std::string(piece.substr(1)));
        else
            result += piece.back();
    }
    return result;
}

Strings ShellVariables::expand(const Strings& words) const {
    Strings result;
    for (const std::string& word : words)
        for (const std::string& part : split_on_space(expand_text(word, false)))
            result.push_back(replace_all(part, k_quoted_space, " "));
    return result;
}

Strings ShellVariables::substitutions_in(const Strings& words) const {
    Strings texts;
    for (const std::string& word : words) {
        const size_t start = std::min({word.find("$("), word.find("<("), word.find('`')});
        if (start != std::string::npos)
            texts.push_back(join(expand(split(word.substr(start + 1), " \t\n()`\"';|&"))));
    }
    return texts;
}

bool ShellVariables::assign(const std::string& word) {
    static const Regex assignment("^([A-Za-z_][A-Za-z_0-9]*)(\\+?)=(.*)");
    const std::optional<Strings> found = assignment.search(word);
    if (!found)
        return false;
    const std::string& name = (*found)[1];
    std::string value = replace_all(expand_text((*found)[3], false), k_quoted_space, " ");
    if (value.starts_with('('))
        value = k_unknown_text;
    if ((*found)[2] == "+")
        value = value_of(name) + value;
    set(name, replace_all(value, k_last_status, k_saved_status));
    return true;
}

void ShellVariables::set_arguments(const Strings& arguments) {
    constexpr size_t most_numbered = 9;
    set("@", join(arguments));
    set("*", join(arguments));
    for (size_t i = 0; i < most_numbered; i++)
        set(std::to_string(i + 1), i < arguments.size() ? arguments[i] : k_unknown_text);
}

void ShellVariables::merge(const ShellVariables& before) {
    for (auto& [name, value] : m_values) {
        const auto earlier = before.m_values.find(name);
        if (earlier == before.m_values.end() || earlier->second != value)
            value = k_unknown_text;
    }
}

} // namespace cudacc
