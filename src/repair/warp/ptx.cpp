#include "repair/warp/ptx.h"

#include <cctype>
#include <charconv>
#include <utility>

namespace cudacc {
namespace {

constexpr size_t k_deepest_inlining = 32;

using PtxWords = std::vector<std::string_view>;

bool is_ptx_letter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) || is_one_of(letter, '_', '$', '%', '.', '-');
}

bool is_ptx_name(std::string_view word) {
    return is_ptx_letter(word[0]) && word[0] != '.' && !ptx_integer(word);
}

MemorySpace space_named(std::string_view name) {
    if (name.starts_with("shared"))
        return MemorySpace::shared;
    if (name == "global")
        return MemorySpace::global;
    if (name == "local")
        return MemorySpace::local;
    if (name == "const" || name.starts_with("param"))
        return MemorySpace::constant;
    return MemorySpace::unknown;
}

class PtxLexer {
public:
    explicit PtxLexer(std::string_view text) : m_rest(text) {}

    // A word, a string or a sign; "" at the end.
    std::string_view next() {
        skip_space();
        if (m_rest.starts_with('"'))
            return take(end_of("\"", 1));
        size_t length = 0;
        while (length < m_rest.size()) {
            if (is_ptx_letter(m_rest[length]))
                length++;
            else if (length > 0 && m_rest.substr(length).starts_with("::"))
                length += 2;
            else
                break;
        }
        return take(std::max<size_t>(length, 1));
    }

    PtxWords rest_of_line() {
        PtxLexer line(take(end_of("\n", 0)));
        PtxWords words;
        for (std::string_view word = line.next(); !word.empty(); word = line.next())
            words.push_back(word);
        return words;
    }

private:
    size_t end_of(std::string_view closer, size_t from) const {
        const size_t found = m_rest.find(closer, from);
        return found == std::string_view::npos ? m_rest.size() : found + closer.size();
    }

    std::string_view take(size_t length) {
        const std::string_view taken = m_rest.substr(0, length);
        m_rest.remove_prefix(taken.size());
        return taken;
    }

    void skip_space() {
        while (!m_rest.empty()) {
            if (std::isspace(static_cast<unsigned char>(m_rest[0])))
                take(1);
            else if (m_rest.starts_with("//"))
                take(end_of("\n", 2));
            else if (m_rest.starts_with("/*"))
                take(end_of("*/", 2));
            else
                return;
        }
    }

    std::string_view m_rest;
};

// .visible .func (.param .b32 result) name(.param .b64 first, .param .b32 second)
PtxFunction read_function_header(const PtxWords& words) {
    PtxFunction function{.name = "",
                         .is_kernel = is_in(".entry", words),
                         .is_visible = is_in(".visible", words) || is_in(".weak", words)};
    bool is_in_list = false;
    for (const std::string_view word : words) {
        if (is_one_of(word, "(", ")"))
            is_in_list = word == "(";
        if (!is_ptx_name(word))
            continue;
        if (is_in_list && function.name.empty())
            function.results.emplace_back(word);
        else if (is_in_list)
            function.parameters.emplace_back(word);
        else if (function.name.empty())
            function.name = word;
    }
    return function;
}

class PtxReader {
public:
    explicit PtxReader(std::string_view text) : m_lexer(text) {}

    PtxModule read() {
        for (std::string_view word = m_lexer.next(); !word.empty(); word = m_lexer.next())
            take(word);
        return std::move(m_module);
    }

private:
    void take(std::string_view word) {
        if (is_one_of(word, ".loc", ".file", ".version", ".target", ".address_size")) {
            read_line_directive(word, m_lexer.rest_of_line());
        } else if (word == ".section") {
            while (!is_one_of(m_lexer.next(), "}", "")) {
            }
        } else if (word == "{" && (m_statement.empty() || is_function_header())) {
            open_scope();
        } else if (word == "}" && m_statement.empty()) {
            close_scope();
        } else if (word == ":" && m_statement.size() == 1) {
            m_function.body.push_back({.opcode = "label", .operands = {{std::string(m_statement[0])}}});
            m_statement.clear();
        } else if (word == ";") {
            end_statement();
        } else {
            m_statement.push_back(word);
        }
    }

    bool is_function_header() const {
        const auto is_keyword = [](std::string_view word) { return is_one_of(word, ".entry", ".func"); };
        // Not the = of an initialiser, whose braces belong to the statement.
        return m_scopes.empty() && m_statement.back() != "=" && m_statement.back() != "," &&
               std::ranges::any_of(m_statement, is_keyword);
    }

    void open_scope() {
        if (m_scopes.empty()) {
            m_function = read_function_header(m_statement);
            m_lines.clear();
        }
        m_statement.clear();
        m_scopes.emplace_back();
        m_scope_count++;
    }

    void close_scope() {
        if (m_scopes.empty())
            return;
        m_scopes.pop_back();
        if (!m_scopes.empty())
            return;
        const std::string name = m_function.name;
        m_module.functions[name] = std::exchange(m_function, {});
    }

    // .file 1 "a.cu"
    // .loc 2 84 3, function_name $L__info_string0, inlined_at 1 17 30
    void read_line_directive(std::string_view directive, const PtxWords& words) {
        if (directive == ".file" && words.size() >= 2 && words[1].size() >= 2)
            m_module.files[leading_number(words[0])] = words[1].substr(1, words[1].size() - 2);
        if (directive != ".loc" || words.size() < 3 || words[1] == "0")
            return;
        m_lines = {{leading_number(words[0]), leading_number(words[1])}};
        if (words.size() > 6 && words[words.size() - 4] == "inlined_at")
            append(m_lines, m_lines_at[{words.end() - 3, words.end()}]);
        m_lines.resize(std::min(m_lines.size(), k_deepest_inlining));
        m_lines_at[{words.begin(), words.begin() + 3}] = m_lines;
    }

    void end_statement() {
        const PtxWords words = std::exchange(m_statement, {});
        if (words.empty())
            return;
        if (words[0].starts_with('.'))
            read_declaration(words);
        else if (!m_scopes.empty())
            read_instruction(words);
    }

    void read_declaration(const PtxWords& words) {
        if (is_one_of(words[0], ".reg", ".param")) {
            for (const std::string_view word : words)
                if (m_scopes.size() > 1 && is_ptx_name(word))
                    m_scopes.back()[word] = fmt::format("{}#{}", word, m_scope_count);
            return;
        }
        PtxVariable variable{.is_extern = is_in(".extern", words)};
        for (const std::string_view word : words) {
            if (word == ".func")
                return;
            if (word.starts_with('.') && variable.space == MemorySpace::unknown)
                variable.space = space_named(word.substr(1));
            if (is_ptx_name(word) && variable.space != MemorySpace::unknown) {
                m_module.variables[std::string(word)] = variable;
                return;
            }
        }
    }

    void read_instruction(const PtxWords& words) {
        PtxInstruction instruction{.opcode = "", .lines = m_lines};
        size_t next = 0;
        if (words[0] == "@" && words.size() > 2) {
            instruction.guard_value = words[1] != "!";
            next = instruction.guard_value ? 1 : 2;
            instruction.guard = in_scope(words[next++]);
        }
        if (next == words.size())
            return;
        const Strings parts = split(words[next++], ".");
        if (parts.empty())
            return;
        instruction.opcode = parts[0];
        instruction.modifiers.assign(parts.begin() + 1, parts.end());

        int depth = 0;
        if (next < words.size())
            instruction.operands.emplace_back();
        for (; next < words.size(); next++) {
            const std::string_view word = words[next];
            if (is_one_of(word, "(", "[", "{"))
                depth++;
            else if (is_one_of(word, ")", "]", "}"))
                depth--;
            else if (word == "," && depth == 0)
                instruction.operands.emplace_back();
            else if (is_ptx_letter(word[0]))
                instruction.operands.back().push_back(in_scope(word));
        }
        m_function.body.push_back(std::move(instruction));
    }

    std::string in_scope(std::string_view word) const {
        for (auto scope = m_scopes.rbegin(); scope != m_scopes.rend(); ++scope)
            if (scope->contains(word))
                return scope->at(word);
        return std::string(word);
    }

    PtxLexer m_lexer;
    PtxModule m_module;
    PtxFunction m_function;
    PtxWords m_statement;
    std::vector<std::map<std::string_view, std::string>> m_scopes;
    int m_scope_count = 0;
    std::vector<PtxLine> m_lines;
    // By file, line and column, which is how an inlined call is named.
    std::map<PtxWords, std::vector<PtxLine>> m_lines_at;
};

bool has_ptx_result(const PtxInstruction& instruction) {
    if (instruction.operands.empty())
        return false;
    if (is_one_of(instruction.opcode, "bar", "barrier"))
        return instruction.has("red");
    return !is_one_of(instruction.opcode, "label", "st", "red", "bra", "brx", "call", "sust", "sured", "cp",
                      "prefetch", "prefetchu", "nanosleep", "pmevent");
}

} // namespace

std::string PtxInstruction::word(size_t operand, size_t index) const {
    if (operand >= operands.size() || index >= operands[operand].size())
        return "";
    return operands[operand][index];
}

int64_t PtxInstruction::offset_in(size_t operand) const {
    return ptx_integer(word(operand, 1)).value_or(0);
}

Strings PtxInstruction::results() const {
    return has_ptx_result(*this) ? operands[0] : Strings{};
}

Strings PtxInstruction::sources() const {
    Strings words;
    const size_t first = has_ptx_result(*this) ? 1 : 0;
    for (size_t i = first; i < operands.size(); i++)
        append(words, operands[i]);
    return words;
}

MemorySpace PtxInstruction::space() const {
    for (const std::string& modifier : modifiers)
        if (space_named(modifier) != MemorySpace::unknown)
            return space_named(modifier);
    return MemorySpace::unknown;
}

int PtxInstruction::element_size() const {
    if (modifiers.empty())
        return 1;
    return std::clamp(leading_number(std::string_view(modifiers.back()).substr(1)) / 8, 1, 16);
}

PtxModule read_ptx(std::string_view text) {
    return PtxReader(text).read();
}

std::optional<int64_t> ptx_integer(std::string_view word) {
    if (word.ends_with('U'))
        word.remove_suffix(1);
    int base = 10;
    if (word.starts_with("0x")) {
        word.remove_prefix(2);
        base = 16;
    }
    int64_t value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value, base);
    if (error != std::errc() || end != word.data() + word.size())
        return std::nullopt;
    return value;
}

} // namespace cudacc
