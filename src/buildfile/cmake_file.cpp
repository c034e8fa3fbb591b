#include "buildfile/cmake_file.h"

namespace cudacc {
namespace {

size_t after_cmake_comment(std::string_view text, size_t at) {
    const size_t end = after_bracket_text(text, at + 1);
    if (end > at + 1)
        return end;
    return end_of_line(text, at);
}

size_t closing_quote(std::string_view text, size_t opening) {
    size_t at = opening + 1;
    while (at < text.size() && text[at] != '"') {
        if (text[at] == '\\')
            at++;
        at++;
    }
    return std::min(at, text.size());
}

// It may hold quoted parts, as -DNAME="a b" does. The result may lie past the end of the text.
size_t after_unquoted_argument(std::string_view text, size_t at) {
    while (at < text.size() && !is_in(text[at], std::string_view(" \t\r\n()#"))) {
        if (text[at] == '"')
            at = closing_quote(text, at);
        else if (text[at] == '\\')
            at++;
        at++;
    }
    return at;
}

// Reads from the opening parenthesis, and returns the offset after the closing one.
size_t read_cmake_arguments(CMakeCommand& command, std::string_view text, size_t at) {
    const auto add = [&](size_t from, size_t end, bool is_quoted) {
        const std::string written(text.substr(from, end - from));
        command.words.push_back({written, written, {from, written.size()}});
        command.quoted.push_back(is_quoted);
    };
    int depth = 0;
    while (at < text.size()) {
        const size_t start = at++;
        const char c = text[start];
        depth += (c == '(') - (c == ')');
        if (depth == 0)
            break;
        if (c == ')' || (c == '(' && depth > 1)) {
            add(start, at, false);
        } else if (c == '#') {
            at = after_cmake_comment(text, start);
        } else if (after_bracket_text(text, start) > start) {
            at = after_bracket_text(text, start);
            add(start, at, true);
        } else if (c == '"') {
            at = closing_quote(text, start) + 1;
            add(start + 1, at - 1, true);
        } else if (!is_in(c, std::string_view("( \t\r\n"))) {
            at = after_unquoted_argument(text, start);
            add(start, at, false);
        }
    }
    return std::min(at, text.size());
}

size_t after_trailing_comments(std::string_view text, size_t at) {
    at = text.find_first_not_of(" \t", at);
    while (at != text.npos && text[at] == '#' && after_bracket_text(text, at + 1) > at + 1)
        at = text.find_first_not_of(" \t", after_bracket_text(text, at + 1));
    return end_of_line(text, at);
}

} // namespace

std::vector<CMakeCommand> read_cmake_commands(const std::string& path, std::string_view text) {
    std::vector<CMakeCommand> commands;
    std::vector<std::pair<size_t, bool>> blocks; // where each starts, and whether it is in a function
    size_t counted = 0;
    int line = 1;
    for (size_t at = start_of_text(text); at < text.size();) {
        const size_t start = at;
        if (text[at] == '#') {
            at = after_cmake_comment(text, at);
            continue;
        }
        if (!is_name_character(text[at])) {
            at++;
            continue;
        }
        at += first_name_in(text.substr(at)).size();
        const size_t opening = text.find_first_not_of(" \t", at);
        if (opening == text.npos || text[opening] != '(')
            continue;

        line += static_cast<int>(std::ranges::count(text.substr(counted, start - counted), '\n'));
        counted = start;
        CMakeCommand command{path, lower_case(text.substr(start, at - start)), line};
        at = read_cmake_arguments(command, text, opening);
        command.span = {start, at - start};
        command.next_line = after_trailing_comments(text, at);
        const std::string& name = command.name;
        if (!blocks.empty() && (name.starts_with("end") || name.starts_with("else")))
            blocks.pop_back();
        if (!blocks.empty())
            std::tie(command.block, command.is_in_function) = blocks.back();
        if (is_one_of(name, "if", "elseif", "else", "foreach", "while", "block", "function", "macro"))
            blocks.emplace_back(start, command.is_in_function || is_one_of(name, "function", "macro"));
        commands.push_back(std::move(command));
    }
    return commands;
}

} // namespace cudacc
