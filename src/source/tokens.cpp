#include "source/tokens.h"

#include "command/response_file.h"
#include "source/line_scans.h"

namespace cudacc {
namespace {

constexpr size_t npos = std::string_view::npos;

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_identifier_character(char c) {
    const bool is_letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    return is_letter || is_digit(c) || c == '_' || c == '$' || static_cast<unsigned char>(c) >= 0x80;
}

// Each *_length function takes the text from the start of its token.

size_t length_through(std::string_view text, std::string_view end, size_t from) {
    const size_t found = text.find(end, from);
    if (found == npos)
        return text.size();
    return found + end.size();
}

// A backslash at the end of a line, or 0.
size_t splice_length(std::string_view text) {
    if (!text.starts_with('\\'))
        return 0;
    const size_t end = text.find_first_not_of(" \t\r", 1);
    if (end == npos || text[end] != '\n')
        return 0;
    return end + 1;
}

// Up to the line's end, or through the closing character.
size_t line_bound_length(std::string_view text, char closing) {
    size_t end = 1;
    while (end < text.size() && text[end] != '\n') {
        if (text[end] == closing)
            return end + 1;
        const size_t splice = splice_length(text.substr(end));
        const bool is_escape = text[end] == '\\' && closing != '\n';
        if (splice > 0)
            end += splice;
        else if (is_escape)
            end += 2;
        else
            end++;
    }
    return std::min(end, text.size());
}

// White space other than a line's end, or a comment; 0 for anything else.
size_t blank_length(std::string_view text) {
    if (is_one_of(text[0], ' ', '\t', '\r', '\f', '\v'))
        return 1;
    if (text[0] != '/')
        return splice_length(text);
    if (text.starts_with("//"))
        return line_bound_length(text, '\n');
    if (text.starts_with("/*"))
        return length_through(text, "*/", 2);
    return 0;
}

size_t number_length(std::string_view text) {
    size_t end = 1;
    for (; end < text.size(); end++) {
        const char c = text[end];
        const bool is_exponent_sign = is_one_of(c, '+', '-') && is_one_of(text[end - 1], 'e', 'E', 'p', 'P');
        const bool is_separator =
            c == '\'' && end + 1 < text.size() && is_identifier_character(text[end + 1]);
        if (!is_identifier_character(c) && c != '.' && !is_exponent_sign && !is_separator)
            break;
    }
    return end;
}

std::pair<TokenKind, size_t> next_token(std::string_view text, bool follows_include) {
    using enum TokenKind;
    if (follows_include && text[0] == '<')
        return {header_name, line_bound_length(text, '>')};
    if (follows_include && text[0] == '"')
        return {header_name, line_bound_length(text, '"')};
    if (is_one_of(text[0], '"', '\''))
        return {string, line_bound_length(text, text[0])};
    if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1])))
        return {number, number_length(text)};
    if (!is_identifier_character(text[0])) {
        const bool may_be_pair = text.size() > 1 && is_one_of(text[1], '>', ':', '=', '&', '|', '#');
        const bool is_pair =
            may_be_pair && is_one_of(text.substr(0, 2), "->", "::", "==", "!=", "<=", ">=", "&&", "||", "##");
        return {punctuation, is_pair ? 2 : 1};
    }
    size_t end = 1;
    while (end < text.size() && is_identifier_character(text[end]))
        end++;
    if (text.substr(end).starts_with('"') && is_one_of(text.substr(0, end), "R", "LR", "uR", "UR", "u8R")) {
        constexpr size_t longest_delimiter = 16;
        const std::string_view head = text.substr(end + 1, longest_delimiter + 1);
        const size_t open = head.find('(');
        if (open != npos)
            return {string, length_through(text, fmt::format("){}\"", head.substr(0, open)), end + open + 2)};
    }
    return {identifier, end};
}

// Through its newline. A comment, a raw string or a backslash can continue it.
size_t logical_line_length(std::string_view text) {
    const std::string_view line = text.substr(0, length_through(text, "\n", 0));
    if (!contains(line, "/*") && !contains(line, "R\"") && !contains(line, "\\"))
        return line.size();
    size_t end = 0;
    while (end < text.size() && text[end] != '\n') {
        const size_t blank = blank_length(text.substr(end));
        end += blank > 0 ? blank : next_token(text.substr(end), false).second;
    }
    return std::min(end + 1, text.size());
}

std::string_view without_leading_blanks(std::string_view line) {
    while (!line.empty() && blank_length(line) > 0)
        line.remove_prefix(blank_length(line));
    return line;
}

bool leaves_quote_open(const Token& token, DigitSeparators separators) {
    const std::string_view text = token.text;
    if (token.kind == TokenKind::number)
        return separators == DigitSeparators::unknown && std::ranges::count(text, '\'') % 2 == 1;
    return is_one_of(text[0], '"', '\'') && (text.size() == 1 || text.back() != text[0]);
}

} // namespace

std::vector<std::string_view> directive_lines(std::string_view text) {
    std::vector<std::string_view> directives;
    while (!text.empty()) {
        std::string_view line = text.substr(0, logical_line_length(text));
        text.remove_prefix(line.size());
        if (!contains(line, "#"))
            continue;
        line = without_leading_blanks(line);
        if (line.starts_with('#'))
            directives.push_back(line);
    }
    return directives;
}

bool has_open_quote(std::string_view text, DigitSeparators separators) {
    const auto is_open = [&](const Token& token) {
        return !token.in_directive && leaves_quote_open(token, separators);
    };
    while (!text.empty()) {
        const std::string_view line = text.substr(0, logical_line_length(text));
        text.remove_prefix(line.size());
        if ((contains(line, "'") || contains(line, "\"")) && std::ranges::any_of(tokenize(line), is_open))
            return true;
    }
    return false;
}

std::vector<Token> tokenize(std::string_view text) {
    // Growing would copy them, and touch twice the memory.
    constexpr size_t usual_bytes_of_token = 4;
    std::vector<Token> tokens;
    tokens.reserve(text.size() / usual_bytes_of_token);
    bool starts_line = true;
    bool in_directive = false;
    int line = 1;
    size_t at = 0;
    if (text.starts_with(k_byte_order_mark))
        at = k_byte_order_mark.size();
    while (at < text.size()) {
        const std::string_view rest = text.substr(at);
        size_t length = blank_length(rest);
        if (rest[0] == '\n') {
            length = 1;
            starts_line = true;
            in_directive = false;
        } else if (length == 0) {
            const bool follows_include = in_directive && tokens.size() > 1 &&
                                         tokens[tokens.size() - 2].starts_directive &&
                                         tokens.back().text.starts_with("include");
            const auto [kind, token_length] = next_token(rest, follows_include);
            length = token_length;
            const bool starts_directive = starts_line && rest[0] == '#';
            in_directive |= starts_directive;
            starts_line = false;
            tokens.push_back({rest.substr(0, length), static_cast<uint32_t>(at), line, kind, in_directive,
                              starts_directive});
        }
        line += static_cast<int>(std::ranges::count(rest.substr(0, length), '\n'));
        at += length;
    }
    return tokens;
}

} // namespace cudacc
