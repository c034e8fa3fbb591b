#include "buildfile/build_file.h"

#include "command/response_file.h"
#include "util/pattern.h"

#include <cctype>

namespace cudacc {
namespace {

bool continues_inside_brackets(Syntax syntax) {
    return !is_one_of(syntax, Syntax::make, Syntax::shell);
}

// For the newline at the end of a shell's command. The same offset if that command has no here-document.
size_t after_here_document(std::string_view text, size_t newline) {
    static const Regex here_document("[^<]<<-? *['\"\\]?([A-Za-z_]+)");
    const size_t start = start_of_line(text, newline);
    const std::optional<Strings> found =
        here_document.search(std::string(text.substr(start, newline - start)));
    if (!found)
        return newline;
    size_t end = newline;
    while (end < text.size()) {
        const std::string_view line = text.substr(end + 1, text.find('\n', end + 1) - end - 1);
        end += line.size() + 1;
        if (trim(line) == (*found)[1])
            break;
    }
    return std::min(end, text.size());
}

// The end of the comment, long string or here-document that starts there, or else the same offset.
size_t after_prose(std::string_view text, size_t at, Syntax syntax) {
    if (text[at] == '#') {
        if (syntax == Syntax::shell && at > 0 && !std::isspace(static_cast<unsigned char>(text[at - 1])))
            return at;
        if (syntax == Syntax::cmake && after_bracket_text(text, at + 1) > at + 1)
            return after_bracket_text(text, at + 1);
        return std::min(text.find('\n', at), text.size());
    }
    const std::string_view start = text.substr(at, 3);
    if (syntax == Syntax::python && is_one_of(start, "'''", R"(""")"))
        return std::min(text.find(start, at + 3), text.size() - 3) + 3;
    if (syntax == Syntax::shell && text[at] == '\n' && at > 0)
        return after_here_document(text, at);
    return at;
}

// The closing quote. In a Makefile, an apostrophe may have none.
size_t end_of_string(std::string_view text, size_t opening, Syntax syntax) {
    for (size_t at = opening + 1; at < text.size(); at++) {
        if (text[at] == text[opening])
            return at;
        if (text[at] == '\n' && !is_one_of(syntax, Syntax::shell, Syntax::cmake))
            break;
        if (text[at] == '\\')
            at++;
    }
    return opening;
}

} // namespace

BuildFile::BuildFile(std::string file, Syntax language, std::string_view bytes)
    : path(std::move(file)), syntax(language), text(bytes), code(bytes) {
    size_t start = start_of_text(text);
    const auto end_statement = [&](size_t end) {
        const size_t last = code_of({start, end - start}).find_last_not_of(" \t\r\n");
        if (last != std::string::npos)
            statements.push_back({start, last + 1});
        start = end + 1;
    };
    int depth = 0;
    for (size_t at = start; at < text.size(); at++) {
        const char c = text[at];
        if (const size_t end = after_prose(text, at, syntax); end > at) {
            std::replace_if(
                &code[at], &code[end], [](char byte) { return byte != '\n'; }, ' ');
            at = end - 1;
        } else if (c == '\\') {
            at += bytes.substr(at).starts_with("\\\r\n") ? 2 : 1;
        } else if (c == '"' || (c == '\'' && syntax != Syntax::cmake)) {
            at = end_of_string(text, at, syntax);
        } else if (c == '\n' && (depth <= 0 || !continues_inside_brackets(syntax))) {
            end_statement(at);
        } else {
            depth += is_one_of(c, '(', '[', '{') - is_one_of(c, ')', ']', '}');
        }
    }
    end_statement(text.size());
}

std::string BuildFile::keyword_of(Span statement) const {
    return lower_case(first_name_in(code_of(statement)));
}

bool BuildFile::opens_conditional(Span statement) const {
    return is_one_of(keyword_of(statement), "if", "ifeq", "ifneq", "ifdef", "ifndef");
}

bool BuildFile::closes_conditional(Span statement) const {
    return is_one_of(keyword_of(statement), "endif", "fi");
}

size_t start_of_line(std::string_view text, size_t offset) {
    if (offset == 0)
        return 0;
    const size_t start = text.rfind('\n', offset - 1) + 1;
    return std::max(start, std::min(start_of_text(text), offset));
}

size_t end_of_line(std::string_view text, size_t offset) {
    const size_t newline = text.find('\n', offset);
    if (newline == std::string_view::npos)
        return text.size();
    return newline + 1;
}

std::string_view indentation_at(std::string_view text, size_t offset) {
    const std::string_view line = text.substr(start_of_line(text, offset));
    return line.substr(0, line.find_first_not_of(" \t"));
}

size_t start_of_text(std::string_view text) {
    if (text.starts_with(k_byte_order_mark))
        return k_byte_order_mark.size();
    return 0;
}

bool is_name_character(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) || c == '_';
}

bool mentions(std::string_view text, std::string_view name) {
    if (name.empty())
        return false;
    for (size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
        const size_t end = at + name.size();
        const bool starts_name = at == 0 || !is_name_character(text[at - 1]);
        const bool ends_name = end == text.size() || !is_name_character(text[end]);
        if (starts_name && ends_name)
            return true;
    }
    return false;
}

std::string_view first_name_in(std::string_view text) {
    const auto first = std::ranges::find_if(text, is_name_character);
    return {first, std::find_if_not(first, text.end(), is_name_character)};
}

size_t closing_bracket(std::string_view text, size_t opening) {
    const char closing = text[opening] == '(' ? ')' : '}';
    int depth = 0;
    for (size_t at = opening; at < text.size(); at++) {
        depth += (text[at] == text[opening]) - (text[at] == closing);
        if (depth == 0)
            return at;
    }
    return text.size();
}

size_t after_bracket_text(std::string_view text, size_t at) {
    if (!text.substr(at).starts_with('['))
        return at;
    const size_t second = text.find_first_not_of('=', at + 1);
    if (second == text.npos || text[second] != '[')
        return at;
    const std::string closing = fmt::format("]{}]", text.substr(at + 1, second - at - 1));
    const size_t end = text.find(closing, second);
    if (end == text.npos)
        return text.size();
    return end + closing.size();
}

std::optional<Contents> read_build_file(System& system, const std::string& path) {
    if (!system.is_file(path))
        return std::nullopt;
    Contents contents = system.read_or_empty(path);
    // A NUL means UTF-16 or a binary file.
    if (contents.bytes.size() > k_largest_build_file || contents.bytes.find('\0') != std::string_view::npos)
        return std::nullopt;
    return contents;
}

} // namespace cudacc
