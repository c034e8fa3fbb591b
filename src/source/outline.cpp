#include "source/outline.h"

#include "source/line_markers.h"
#include "source/line_scans.h"

#include <map>

namespace cudacc {
namespace {

constexpr std::string_view k_words_for_full_run[] = {
    // Their values depend on the lines that are left out, on the file's name or on the command.
    "__COUNTER__",
    "__BASE_FILE__",
    "__INCLUDE_LEVEL__",
    "__TIMESTAMP__",
    // The first step does not act on _Pragma.
    "\"once\"",
    "(once)",
    // Other spellings of # and of a backslash.
    "%:",
    "?\?=",
    "?\?/",
};

bool is_raw_string(const Token& token) {
    return token.kind == TokenKind::string && !is_one_of(token.text[0], '"', '\'');
}

// The answers depend on options that the second step does not get. In an #if, the first step gives them.
bool asks_compiler(const Token& token) {
    return token.text.starts_with("__has_") && !token.in_directive;
}

// The first step drops each pragma that is meant for the compiler proper and may hold macros.
bool is_lost_pragma(const Directive& directive) {
    return directive.name == "pragma" && !directive.arguments.empty() &&
           is_one_of(directive.arguments[0].text, "omp", "acc", "message", "redefine_extname");
}

// #line, or a line marker. The name that it gives need not be of a file that was read.
bool renames_file(const Directive& directive) {
    return directive.name == "line" || leading_number(directive.name) > 0;
}

bool follows_pragma_directive(std::string_view before) {
    const std::vector<Token> line = tokenize(before.substr(before.rfind('\n') + 1));
    return line.size() == 2 && line[0].starts_directive && line[1].text == "pragma";
}

} // namespace

Outline::Outline(std::string_view output, const std::function<bool(const std::string&)>& is_own) {
    std::map<std::string_view, bool> known_as_own;
    // Where the project's text began, while it lasts.
    std::optional<size_t> own_start;
    const auto end_own_text = [&](size_t end) {
        const std::string_view piece = output.substr(own_start.value_or(end), end - own_start.value_or(end));
        text += piece;
        own_text += piece;
        own_start.reset();
    };
    for (const std::string_view line : directive_lines(output)) {
        if (!is_line_marker(line)) {
            if (!own_start && is_macro_directive(line))
                text += line;
            continue;
        }
        const auto offset = static_cast<size_t>(line.data() - output.data());
        end_own_text(offset);
        if (!text.empty() && !text.ends_with('\n'))
            text += '\n';
        text += line;

        const std::string_view quoted = file_in_marker(line);
        if (!known_as_own.contains(quoted)) {
            const std::string name = unquoted_file(quoted);
            if (names_a_file(name))
                files.push_back(name);
            known_as_own[quoted] = is_own(name);
        }
        if (known_as_own[quoted])
            own_start = offset + line.size();
    }
    end_own_text(output.size());
}

bool Outline::defines(std::string_view name) const {
    return contains(text, fmt::format("#define {} ", name)) ||
           contains(text, fmt::format("#define {}(", name));
}

int Outline::value_of(std::string_view name) const {
    const std::string start = fmt::format("\n#define {} ", name);
    const size_t found = text.find(start);
    if (found == std::string::npos)
        return 0;
    return leading_number(std::string_view(text).substr(found + start.size()));
}

bool may_hide_directives(const SourceFile& file) {
    return std::ranges::any_of(file.tokens, is_raw_string) ||
           has_open_quote(file.contents.bytes, DigitSeparators::unknown);
}

bool has_line_directive(const SourceFile& file) {
    return std::ranges::any_of(file.directives(), renames_file);
}

bool needs_full_run(const SourceFile& file) {
    const auto is_in_file = [&](std::string_view word) { return contains(file.contents.bytes, word); };
    return std::ranges::any_of(k_words_for_full_run, is_in_file) || may_hide_directives(file) ||
           std::ranges::any_of(file.tokens, asks_compiler) ||
           std::ranges::any_of(file.directives(), is_lost_pragma) || has_line_directive(file);
}

bool may_restore_macro(std::string_view text, const Outline& outline) {
    constexpr std::string_view pragma = "pop_macro";
    constexpr size_t longest_operand = 200;
    for (size_t at = text.find(pragma); at != std::string_view::npos; at = text.find(pragma, at + 1)) {
        // Inside _Pragma, the quotation marks have backslashes.
        const std::string operand = replace_all(std::string(text.substr(at, longest_operand)), "\\\"", "\"");
        const std::vector<Token> tokens = tokenize(operand);
        if (tokens.size() < 3 || tokens[1].text != "(")
            continue;
        if (tokens[2].kind != TokenKind::string)
            return true;
        const std::string_view name = tokens[2].text.substr(1, tokens[2].text.size() - 2);
        const bool is_directive = follows_pragma_directive(text.substr(0, at));
        if (outline.defines(name) && (!is_directive || contains(outline.own_text, name)))
            return true;
    }
    return false;
}

} // namespace cudacc
