#include "repair/age/reachable_ends.h"

#include "source/brackets.h"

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

} // namespace

bool may_reach_end(const FunctionBody& body, Code code) {
    return StatementReader(code, body.open).read_with_handlers();
}

} // namespace cudacc
