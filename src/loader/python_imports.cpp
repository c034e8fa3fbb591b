#include "loader/python_imports.h"

#include <cstring>
#include <span>

namespace cudacc {
namespace {

// Python allows no more.
constexpr size_t k_deepest_block = 100;

// A statement on one line, without its comments and the contents of its strings.
struct Statement {
    size_t indent = 0;
    std::string text = {};

    std::string_view keyword() const {
        return std::string_view(text).substr(0, text.find_first_of(" \t\r:(.'="));
    }
};

using Statements = std::span<const Statement>;

size_t end_of_string(std::string_view source, size_t start) {
    std::string quote(3, source[start]);
    if (!source.substr(start).starts_with(quote))
        quote.resize(1);
    for (size_t at = start + quote.size(); at < source.size(); at++) {
        if (source[at] == quote[0] && source.substr(at).starts_with(quote))
            return at + quote.size();
        if (quote.size() == 1 && source[at] == '\n')
            return at;
        if (source[at] == '\\')
            at++;
    }
    return source.size();
}

std::vector<Statement> statements_of(const std::string& text) {
    const std::string_view source = text;
    std::vector<Statement> statements(1);
    int brackets = 0;
    for (size_t at = 0; at < source.size();) {
        Statement& current = statements.back();
        const char c = source[at++];
        if (c == '#') {
            at = source.find('\n', at);
        } else if (c == '"' || c == '\'') {
            at = end_of_string(source, at - 1);
            current.text += "''";
        } else if (c == '\\') {
            at = std::min(source.find('\n', at), source.size()) + 1;
            current.text += ' ';
        } else if (c == '\n' && current.text.empty()) {
            current.indent = 0;
        } else if (c == '\n' && brackets <= 0) {
            statements.emplace_back();
        } else if (c == ';' && brackets <= 0) {
            statements.push_back({current.indent});
            at = source.find_first_not_of(' ', at);
        } else if (is_one_of(c, ' ', '\t', '\r') && current.text.empty()) {
            const size_t more = std::strspn(text.c_str() + at, " \t\r");
            current.indent += 1 + more;
            at += more;
        } else {
            if (is_one_of(c, '(', '[', '{'))
                brackets++;
            if (is_one_of(c, ')', ']', '}'))
                brackets--;
            const size_t length = 1 + std::strcspn(text.c_str() + at, "#\"'\\\n;()[]{}");
            current.text.append(text, at - 1, length);
            at += length - 1;
        }
    }
    return filtered(std::move(statements),
                    [](const Statement& statement) { return !statement.text.empty(); });
}

// The first statement, with those that are indented below it.
Statements first_block(Statements statements) {
    const auto ends_it = [&](const Statement& next) { return next.indent <= statements[0].indent; };
    return {statements.begin(), std::find_if(statements.begin() + 1, statements.end(), ends_it)};
}

// `rest` starts after the body of a `try`.
bool all_handlers_raise(Statements rest) {
    while (!rest.empty() && rest[0].keyword() == "except") {
        const Statements handler = first_block(rest);
        const auto raises = [&](const Statement& statement) {
            return statement.indent == handler[1].indent && statement.keyword() == "raise";
        };
        if (std::ranges::none_of(handler.subspan(1), raises))
            return false;
        rest = rest.subspan(handler.size());
    }
    return true;
}

Strings modules_in(const Statement& statement) {
    std::string_view list = std::string_view(statement.text).substr(statement.keyword().size());
    Strings modules;
    std::string prefix;
    if (statement.keyword() == "from") {
        const size_t end = list.find(" import");
        if (end == std::string_view::npos)
            return {};
        modules.emplace_back(trim(list.substr(0, end)));
        prefix = modules[0];
        if (!prefix.ends_with('.'))
            prefix += '.';
        list.remove_prefix(end + std::string_view(" import").size());
    }
    for (const std::string& item : split(list, ",()"))
        if (const Strings words = split_on_space(item); !words.empty() && words[0] != "*")
            modules.push_back(prefix + words[0]);
    return modules;
}

void read_blocks(Statements rest, bool is_certain, size_t depth, std::vector<PythonImport>& imports) {
    while (!rest.empty() && depth < k_deepest_block) {
        const Statements block = first_block(rest);
        const std::string_view keyword = block[0].keyword();
        rest = rest.subspan(block.size());
        if (is_one_of(keyword, "import", "from")) {
            for (const std::string& module : modules_in(block[0]))
                imports.push_back({module, is_certain});
        } else if (!is_one_of(keyword, "def", "async", "class")) {
            const bool is_body_certain = is_certain && keyword == "try" && all_handlers_raise(rest);
            read_blocks(block.subspan(1), is_body_certain, depth + 1, imports);
        }
    }
}

} // namespace

std::vector<PythonImport> read_python_imports(std::string_view source) {
    std::vector<PythonImport> imports;
    read_blocks(statements_of(std::string(source)), true, 0, imports);
    return imports;
}

} // namespace cudacc
