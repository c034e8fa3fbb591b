#include "repair/age/reachable_ends.h"

#include "source/brackets.h"

#include <set>

namespace cudacc {
namespace {

// Each `read` passes one statement, and says whether control may go on behind it. Every part of a statement
// is taken to be reachable, so a goto changes nothing.
class StatementReader {
public:
    StatementReader(Code code, size_t first) : m_code(code), m_next(first) {}

    bool read() {
        skip_labels();
        if (next() == "{")
            return read_block();
        if (take("if"))
            return read_if();
        if (take("switch"))
            return read_switch();
        if (take("try"))
            return read_with_handlers();
        if (take("for") || take("while")) {
            skip_group();
            read();
            return true;
        }
        const bool leaves = next() == "throw" || (next() == "return" && next(1) != ";");
        skip_to(";");
        return !leaves;
    }

    // A function's own block may have handlers too.
    bool read_with_handlers() {
        bool goes_on = read();
        while (take("catch")) {
            skip_group();
            goes_on |= read();
        }
        return goes_on;
    }

private:
    std::string_view next(size_t ahead = 0) const {
        return m_next + ahead < m_code.size() ? m_code[m_next + ahead].text : "}";
    }

    bool take(std::string_view word) {
        if (next() != word)
            return false;
        m_next++;
        return true;
    }

    // One token, and all that it opens.
    void skip_group() { m_next = closing_bracket(m_code, m_next).value_or(m_next) + 1; }

    void skip_to(std::string_view word) {
        while (next() != "}" && !take(word))
            skip_group();
    }

    void skip_labels() {
        while (next() == "case" || (next(1) == ":" && m_code[m_next].is_identifier()))
            skip_to(":");
    }

    bool read_block() {
        const size_t close = closing_bracket(m_code, m_next).value_or(m_code.size());
        bool goes_on = true;
        for (m_next++; m_next < close && next() != "}";)
            if (!take(";"))
                goes_on = read();
        const bool is_read_whole = m_next == close;
        m_next = close + 1;
        return goes_on || !is_read_whole;
    }

    bool read_if() {
        take("constexpr");
        skip_group();
        const bool first_goes_on = read();
        if (!take("else"))
            return true;
        const bool second_goes_on = read();
        return first_goes_on || second_goes_on;
    }

    // A `default` may be that of an inner switch, and a `break` that of a loop.
    bool read_switch() {
        skip_group();
        const size_t first = std::min(m_next, m_code.size());
        const bool last_case_goes_on = read();
        const Code cases = m_code.subspan(first, std::min(m_next, m_code.size()) - first);
        const auto has = [&](std::string_view word) { return is_in(word, cases, &Token::text); };
        const auto is_default_label = [](const Token& word, const Token& mark) {
            return word.text == "default" && mark.text == ":";
        };
        const bool has_default = std::ranges::adjacent_find(cases, is_default_label) != cases.end();
        return last_case_goes_on || !has_default || has("break") || has("switch");
    }

    Code m_code;
    size_t m_next;
};

// A function has parameters in its head, and a lambda has at least its brackets.
bool may_open_function(Code code, size_t open) {
    if (open == 0 || is_one_of(code[open - 1].text, "=", ",", ":", "else", "do", "return"))
        return false;
    std::string_view before;
    for (size_t i = start_of_statement(code, open); i < open; i = closing_bracket(code, i).value_or(i) + 1) {
        const bool is_condition = is_one_of(before, "if", "constexpr", "for", "while", "switch", "catch");
        if (code[i].text == "[" || (code[i].text == "(" && !is_condition && !takes_own_parentheses(before)))
            return true;
        before = code[i].text;
    }
    return false;
}

std::set<std::string_view> names_of_classes(Code code) {
    std::set<std::string_view> names;
    for (size_t i = 0; i < code.size(); i++) {
        if (!is_one_of(code[i].text, "struct", "class", "union"))
            continue;
        size_t name = i + 1;
        while (name < code.size() && takes_own_parentheses(code[name].text))
            name = closing_bracket(code, name + 1).value_or(name) + 1;
        if (name < code.size())
            names.insert(code[name].text);
    }
    return names;
}

// No type before the name may also mean an implicit int, or a head that was misread. Only the global main
// returns by itself.
bool plainly_owes_nothing(const FunctionBody& body, Code code, int depth,
                          const std::set<std::string_view>& classes) {
    if (body.has_result())
        return false;
    if (body.name == "main")
        return depth == 0 && code[body.declarator].text == "main";
    return !body.result.empty() || classes.contains(body.name);
}

} // namespace

std::vector<size_t> blocks_that_may_lack_return(const std::vector<FunctionBody>& bodies, Code code) {
    const std::set<std::string_view> classes = names_of_classes(code);
    std::vector<size_t> blocks;
    int depth = 0;
    for (size_t i = 0; i < code.size(); depth += depth_change(code[i]), i++) {
        if (code[i].text != "{")
            continue;
        const auto body = std::ranges::lower_bound(bodies, i, {}, &FunctionBody::open);
        const bool is_known = body != bodies.end() && body->open == i;
        const bool may_owe_value =
            is_known ? !plainly_owes_nothing(*body, code, depth, classes) : may_open_function(code, i);
        if (may_owe_value && StatementReader(code, i).read_with_handlers())
            blocks.push_back(i);
    }
    return blocks;
}

} // namespace cudacc
