#include "buildfile/shell_syntax.h"

#include "util/error.h"

namespace cudacc {
namespace {

constexpr int k_deepest_shell_nesting = 64;

size_t end_of_enclosed(std::string_view text, size_t position, char opening, char closing, int depth);

size_t end_of_piece(std::string_view text, size_t start, int depth) {
    if (depth > k_deepest_shell_nesting)
        return text.size();
    const std::string_view rest = text.substr(start);
    if (rest.starts_with('\\'))
        return std::min(start + 2, text.size());
    if (rest.starts_with('\''))
        return std::min(text.find('\'', start + 1), text.size() - 1) + 1;
    if (rest.starts_with('"') || rest.starts_with('`'))
        return end_of_enclosed(text, start + 1, '\0', rest[0], depth + 1);
    if (rest.starts_with("$(") || rest.starts_with("=(") || rest.starts_with("<("))
        return end_of_enclosed(text, start + 2, '(', ')', depth + 1);
    if (rest.starts_with("${"))
        return end_of_enclosed(text, start + 2, '{', '}', depth + 1);
    return start + 1;
}

size_t end_of_enclosed(std::string_view text, size_t position, char opening, char closing, int depth) {
    int open = 1;
    while (position < text.size()) {
        const char letter = text[position];
        open += (letter == opening) - (letter == closing);
        if (open == 0)
            return position + 1;
        if (closing == '"' && is_one_of(letter, '\'', '=', '<'))
            position++;
        else
            position = end_of_piece(text, position, depth);
    }
    return text.size();
}

// Words and operators. A quoted word keeps its quotes, so it never equals an operator or a keyword.
class ShellLexer {
public:
    explicit ShellLexer(std::string_view text) : m_text(text) {}

    Strings tokens() {
        Strings found;
        while (skip_blanks()) {
            if (rest().starts_with('#'))
                m_position = std::min(m_text.find('\n', m_position), m_text.size());
            else if (!skip_redirection())
                found.push_back(take_token());
        }
        return found;
    }

private:
    std::string_view rest() const { return m_text.substr(m_position); }

    bool take(std::string_view text) {
        const bool is_next = rest().starts_with(text);
        if (is_next)
            m_position += text.size();
        return is_next;
    }

    // Returns whether any text is left.
    bool skip_blanks() {
        while (take(" ") || take("\t") || take("\r") || take("\\\n"))
            continue;
        return !rest().empty();
    }

    std::string take_word() {
        const size_t start = m_position;
        while (!rest().empty() &&
               (rest().starts_with("<(") || !contains(" \t\r\n;&|()<>", rest().substr(0, 1))))
            m_position = end_of_piece(m_text, m_position, 0);
        return std::string(m_text.substr(start, m_position - start));
    }

    bool skip_redirection() {
        const size_t start = m_position;
        m_position = std::min(m_text.find_first_not_of("0123456789", m_position), m_text.size());
        for (const std::string_view sign :
             {"<<<", "<<-", "<<", "&>>", "&>", ">>", ">&", "<&", ">|", ">", "<"}) {
            if (rest().starts_with("<(") || !take(sign))
                continue;
            skip_blanks();
            std::string target = take_word();
            std::erase_if(target, [](char letter) { return is_one_of(letter, '"', '\'', '\\'); });
            if (is_one_of(sign, "<<", "<<-"))
                m_document_ends.push_back(target);
            return true;
        }
        m_position = start;
        return false;
    }

    void skip_here_documents() {
        for (const std::string& end : m_document_ends) {
            while (!rest().empty()) {
                const std::string_view line = rest().substr(0, rest().find('\n'));
                m_position = std::min(m_position + line.size() + 1, m_text.size());
                if (trim(line) == end)
                    break;
            }
        }
        m_document_ends.clear();
    }

    std::string take_token() {
        if (take("\n")) {
            skip_here_documents();
            return "\n";
        }
        if (take("|&"))
            return "|";
        for (const char* sign : {"&&", "||", ";;", ";", "&", "|", "(", ")"})
            if (take(sign))
                return sign;
        return take_word();
    }

    std::string_view m_text;
    size_t m_position = 0;
    Strings m_document_ends;
};

// Throws Error at a token that it does not expect.
class ShellParser {
public:
    explicit ShellParser(Strings tokens) : m_tokens(std::move(tokens)) {}

    ShellNode script() { return list_before(""); }

private:
    // "" at the end.
    std::string_view next() const {
        if (m_position >= m_tokens.size())
            return "";
        return m_tokens[m_position];
    }

    bool take(std::string_view token) {
        const bool is_next = next() == token;
        if (is_next)
            m_position++;
        return is_next;
    }

    void expect(std::string_view token) {
        if (!take(token))
            throw Error("unknown shell syntax");
    }

    void skip_line_ends() {
        while (take("\n") || take(";"))
            continue;
    }

    bool is_at_word() const {
        return !is_one_of(next(), "", "\n", ";", ";;", "&", "&&", "|", "||", "(", ")");
    }

    Strings words() {
        Strings found;
        while (is_at_word())
            found.push_back(m_tokens[m_position++]);
        return found;
    }

    Strings tokens_before(std::string_view end) {
        Strings found;
        while (!is_one_of(next(), end, ""))
            found.push_back(m_tokens[m_position++]);
        expect(end);
        return found;
    }

    ShellNode list() {
        ShellNode node;
        skip_line_ends();
        while (!is_one_of(next(), "", ")", "}", ";;", "then", "elif", "else", "fi", "do", "done", "esac")) {
            const size_t start = m_position;
            ShellNode part = and_or();
            if (m_position == start)
                throw Error("unknown shell syntax");
            if (take("&"))
                part = {ShellNode::background, {}, {part}};
            node.parts.push_back(std::move(part));
            skip_line_ends();
        }
        return node;
    }

    ShellNode list_before(std::string_view end) {
        ShellNode node = list();
        expect(end);
        return node;
    }

    ShellNode and_or() {
        ShellNode left = pipeline();
        while (is_one_of(next(), "&&", "||")) {
            ShellNode pair{next() == "&&" ? ShellNode::both : ShellNode::either};
            m_position++;
            skip_line_ends();
            pair.parts.push_back(std::move(left));
            pair.parts.push_back(pipeline());
            left = std::move(pair);
        }
        return left;
    }

    ShellNode pipeline() {
        const bool is_negated = take("!");
        ShellNode node{ShellNode::pipeline, {}, {nested_command()}};
        while (take("|")) {
            skip_line_ends();
            node.parts.push_back(nested_command());
        }
        if (node.parts.size() == 1)
            node = ShellNode(node.parts[0]);
        if (is_negated)
            return {ShellNode::negation, {}, {node}};
        return node;
    }

    ShellNode nested_command() {
        if (++m_depth > k_deepest_shell_nesting)
            throw Error("the script is nested too deeply");
        ShellNode node = command();
        m_depth--;
        return node;
    }

    ShellNode command() {
        if (take("("))
            return {ShellNode::subshell, {}, {list_before(")")}};
        if (take("{"))
            return list_before("}");
        if (take("if"))
            return branch();
        if (take("case"))
            return choice();
        if (take("for"))
            return for_loop();
        if (take("while") || take("until"))
            return {ShellNode::while_loop, {}, {list_before("do"), list_before("done")}};
        if (take("[[")) {
            ShellNode test{ShellNode::command, {"test"}};
            append(test.words, tokens_before("]]"));
            return test;
        }
        if (take("function") && is_at_word())
            return function(m_tokens[m_position++]);
        const Strings found = words();
        if (found.size() == 1 && next() == "(")
            return function(found[0]);
        return {ShellNode::command, found};
    }

    ShellNode function(const std::string& name) {
        if (take("("))
            expect(")");
        skip_line_ends();
        return {ShellNode::function, {name}, {nested_command()}};
    }

    ShellNode branch() {
        ShellNode node{ShellNode::branch, {}, {list_before("then"), list()}};
        if (take("elif")) {
            node.parts.push_back(branch());
            return node;
        }
        take("else");
        node.parts.push_back(list_before("fi"));
        return node;
    }

    ShellNode choice() {
        ShellNode node{ShellNode::choice};
        tokens_before("in");
        for (skip_line_ends(); !take("esac"); skip_line_ends()) {
            tokens_before(")");
            node.parts.push_back(list());
            take(";;");
        }
        return node;
    }

    ShellNode for_loop() {
        ShellNode node{ShellNode::for_loop, words()};
        std::erase(node.words, "in");
        tokens_before("do");
        node.parts.push_back(list_before("done"));
        return node;
    }

    Strings m_tokens;
    size_t m_position = 0;
    int m_depth = 0;
};

} // namespace

size_t end_of_shell_piece(std::string_view text, size_t start) {
    return end_of_piece(text, start, 0);
}

std::optional<ShellNode> parse_shell_script(std::string_view text) {
    try {
        return ShellParser(ShellLexer(text).tokens()).script();
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace cudacc
