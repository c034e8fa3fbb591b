#include "buildfile/shell_words.h"

namespace cudacc {
namespace {

constexpr std::string_view k_shell_blanks = " \t\r";
constexpr std::string_view k_shell_operators = ";&|()<>\n";
constexpr std::string_view k_shell_keywords[] = {"if", "then", "else", "elif", "do", "while", "!", "{"};

size_t continuation_length(std::string_view rest) {
    for (const std::string_view continuation : {"\\\n", "\\\r\n"})
        if (rest.starts_with(continuation))
            return continuation.size();
    return 0;
}

Word read_shell_word(std::string_view text, size_t& at) {
    Word word;
    const size_t start = at;
    char quote = 0;
    while (at < text.size()) {
        const char c = text[at];
        const size_t continuation = continuation_length(text.substr(at));
        if (!quote && (is_in(c, k_shell_blanks) || is_in(c, k_shell_operators) || continuation))
            break;
        size_t end = at + 1;
        if (continuation) {
            end = at + continuation;
        } else if (is_one_of(c, '"', '\'') && (!quote || quote == c)) {
            quote = quote ? '\0' : c;
        } else if (c == '\\' && quote != '\'') {
            word.text += text.substr(end++, 1);
        } else {
            if (c == '$' && quote != '\'')
                end = after_variable(text, at);
            else if (c == '`' && quote != '\'')
                end = std::min(text.find('`', end), text.size()) + 1;
            word.text += text.substr(at, end - at);
        }
        at = std::min(end, text.size());
    }
    word.span = {start, at - start};
    word.written = text.substr(start, at - start);
    return word;
}

// And not a half of ||.
bool is_pipe_at(std::string_view text, size_t at) {
    return text[at] == '|' && !text.substr(0, at).ends_with('|') && !text.substr(at).starts_with("||");
}

void read_redirection(ShellCommand& command, std::string_view text, size_t& at) {
    // The 2 of 2>log.
    std::vector<Word>& words = command.words;
    if (!words.empty() && end_of(words.back().span) == at && is_one_of(words.back().text, "1", "2"))
        words.pop_back();
    const bool writes = text[at] == '>' && !text.substr(at).starts_with(">&");
    at = std::min(text.find_first_not_of("<>&- \t", at), text.size());
    const Word file = read_shell_word(text, at);
    if (writes && !file.text.starts_with("/dev/"))
        command.outputs.push_back(file.text);
}

} // namespace

std::vector<ShellCommand> shell_commands(std::string_view text, Span part) {
    text = text.substr(0, end_of(part));
    std::vector<ShellCommand> commands(1);
    for (size_t at = part.offset; at < text.size();) {
        const char c = text[at];
        if (const size_t continuation = continuation_length(text.substr(at))) {
            at += continuation;
        } else if (is_in(c, k_shell_blanks)) {
            at++;
        } else if (c == '#') {
            at = text.find('\n', at);
        } else if (is_one_of(c, '<', '>')) {
            read_redirection(commands.back(), text, at);
        } else if (is_in(c, k_shell_operators)) {
            if (is_pipe_at(text, at))
                commands.back().outputs.emplace_back("|");
            commands.emplace_back();
            at++;
        } else {
            Word word = read_shell_word(text, at);
            if (!commands.back().words.empty() || !is_in(word.written, k_shell_keywords))
                commands.back().words.push_back(std::move(word));
        }
    }
    std::erase_if(commands, [](const ShellCommand& command) { return command.words.empty(); });
    return commands;
}

size_t after_variable(std::string_view text, size_t dollar) {
    // A Makefile doubles the shell's dollar sign.
    size_t at = std::min(text.find_first_not_of('$', dollar), text.size());
    if (at == text.size())
        return at;
    if (is_one_of(text[at], '(', '{'))
        return std::min(closing_bracket(text, at) + 1, text.size());
    if (is_in(text[at], std::string_view("@<^?*+|")))
        return at + 1;
    while (at < text.size() && is_name_character(text[at]))
        at++;
    return at;
}

} // namespace cudacc
