#include "source/diagnostics.h"

#include "util/pattern.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

constexpr size_t k_longest_line = 2000;
constexpr size_t k_longest_notes = 10 * k_longest_line;

std::string with_plain_quotes(std::string line) {
    line.resize(std::min(line.size(), k_longest_line));
    for (const char* quote : {"\"", "‘", "’"})
        line = replace_all(line, quote, "'");
    return line;
}

struct UnknownNameForm {
    Regex expression;
    size_t name;
    size_t owner = 0;
};

// Leaves out the inline namespaces that hold a library's version, and whatever it is wrapped in.
std::string innermost_scope(const std::string& scope) {
    if (contains(scope, "<"))
        return scope;
    Strings parts = split(scope, ":");
    static const Strings inline_namespaces{"THRUST_*", "CUB_*", "_V_*", "__*"};
    std::erase_if(parts, [](const std::string& part) { return matches_any(inline_namespaces, part); });
    return parts.empty() ? scope : parts.back();
}

void find_unknown_name(Diagnostic& error) {
    static const UnknownNameForm forms[] = {
        {Regex("^identifier '([^']*)' is undefined$"), 1},
        {Regex("^([A-Za-z_0-9]+) is not a template"), 1},
        {Regex("^the global scope has no member '([^']*)'"), 1},
        {Regex("^enum '[^']*' has no member '([^']*)'"), 1},
        {Regex("^(class|namespace) '([^']*)' has no member (class |template )?'([^']*)'"), 4, 2},
        {Regex("([A-Za-z_0-9]+)'}? has no member named '([^']*)'"), 2, 1},
        {Regex("^'([^']*)' (is not a member of|in namespace|has not been declared in) '([^']*)'"), 1, 3},
        {Regex("^no (member|template|type) named '([^']*)' in (namespace )?'(struct )?([^']*)'"), 2, 5},
        {Regex("^'(::)?([^']*)' (was not declared|undeclared|has not been declared|does not name a type)"),
         2},
        {Regex("(undeclared identifier|undeclared function|declaration of function|undeclared library "
               "function|declaring library function|no arguments to|no template named|unknown type name) "
               "'([^']*)'"),
         2},
    };
    for (const auto& [expression, name, owner] : forms) {
        if (const auto groups = expression.search(error.message)) {
            error.unknown_name = (*groups)[name];
            if (owner)
                error.owner = innermost_scope((*groups)[owner]);
            return;
        }
    }
}

void find_missing_header(Diagnostic& error) {
    static const Regex forms[] = {Regex("^(.*): No such file or directory$"),
                                  Regex("^'(.*)' file not found")};
    if (error.file.empty())
        return;
    for (const Regex& form : forms)
        if (const auto groups = form.search(error.message))
            error.missing_header = (*groups)[1];
}

void add_note(Diagnostic& error, const std::string& line) {
    static const Regex expansion("^([^:]*):([0-9]+):[0-9]+: note: in expansion of macro");
    if (error.notes.size() > k_longest_notes)
        return;
    error.notes += "\n" + line;
    if (const auto groups = expansion.search(line))
        error.expansions.push_back({(*groups)[1], leading_number((*groups)[2])});
}

// gcc starts its message with the directive. clang shows it only in the source line that it quotes.
void name_quoted_directive(Diagnostic& error, const std::string& line) {
    static const Regex directive("^( *[0-9]+ \\|)?[ \t]*#[ \t]*error[ \t]*([^ \t]*)");
    if (error.message.starts_with("#error"))
        return;
    const std::optional<Strings> groups = directive.search(with_plain_quotes(line));
    if (groups && error.message.starts_with(groups->back()))
        error.message.insert(0, "#error ");
}

std::optional<Diagnostic> parse_line(const std::string& line) {
    static const Regex front_end("^(.*)\\(([0-9]+)\\): (catastrophic )?error( #[0-9]+(-D)?)?: (.*)");
    static const Regex host("^([^:]*):([0-9]+):([0-9]+:)? (fatal )?error: (.*)");
    static const Regex tool("^(nvcc|ptxas|nvlink)( .*;)? (fatal|error) *: (.*)");
    if (const auto groups = front_end.search(line))
        return Diagnostic{(*groups)[1], leading_number((*groups)[2]), 0, groups->back()};
    if (const auto groups = host.search(line))
        return Diagnostic{(*groups)[1], leading_number((*groups)[2]), leading_number((*groups)[3]),
                          groups->back()};
    if (const auto groups = tool.search(line))
        return Diagnostic{"", 0, 0, groups->back()};
    return std::nullopt;
}

} // namespace

std::string Diagnostic::place() const {
    return fmt::format("{}:{}", file, line);
}

std::string Diagnostic::qualified_name() const {
    return owner.empty() ? unknown_name : fmt::format("{}::{}", owner, unknown_name);
}

Strings Diagnostic::possible_names() const {
    if (unknown_name.empty())
        return {};
    Strings names{qualified_name()};
    if (!owner.empty())
        return names;
    for (const std::string& name : open_namespaces)
        names.push_back(fmt::format("{}::{}", name, unknown_name));
    return names;
}

Strings message_lines(std::string_view output) {
    // CUDA 12.0 breaks a sentence to name a declaration: `function "f"`, then `a.h(3): here is deleted`.
    constexpr std::string_view declaration = "): here";
    Strings lines;
    for (std::string& line : split(without_escape_codes(output), "\r\n")) {
        const size_t at = line.find(declaration);
        if (at != std::string::npos && !lines.empty() && lines.back().ends_with('"') &&
            !line.starts_with(' '))
            lines.back() += line.substr(at + declaration.size());
        else
            lines.push_back(std::move(line));
    }
    return lines;
}

std::vector<Diagnostic> parse_errors(std::string_view output) {
    std::vector<Diagnostic> errors;
    bool follows_error = false;
    for (const std::string& line : message_lines(output)) {
        if (follows_error && (contains(line, ": note") || contains(line, " types are: ")))
            add_note(errors.back(), with_plain_quotes(line));
        if (follows_error && contains(line, "#") && contains(line, "error"))
            name_quoted_directive(errors.back(), line);
        // nvcc's front end gives the column only as a caret, under a source line indented by two.
        if (follows_error && errors.back().column == 0 && trim(line) == "^")
            errors.back().column = std::max(static_cast<int>(line.find('^')) - 1, 1);
        follows_error &= !contains(line, ": warning");
        if (errors.size() == k_most_errors || !(contains(line, "error") || contains(line, "fatal")))
            continue;
        if (std::optional<Diagnostic> error = parse_line(with_plain_quotes(line))) {
            find_unknown_name(*error);
            find_missing_header(*error);
            errors.push_back(*error);
            follows_error = true;
        }
    }
    return errors;
}

} // namespace cudacc
