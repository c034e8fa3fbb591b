#include "repair/torch/token_runs.h"

#include "source/brackets.h"

namespace cudacc {
namespace {

// The other angle bracket of template arguments as simple as <float, 2>, in that direction.
std::optional<size_t> other_angle_bracket(TokenRun tokens, size_t index, int step) {
    int depth = 0;
    for (size_t i = index; i < tokens.size(); i += step) {
        const Token& token = tokens[i];
        depth += (token.text == "<") - (token.text == ">");
        if (depth == 0)
            return i;
        if (token.kind == TokenKind::punctuation && !is_one_of(token.text, "<", ">", "::", ",", "*"))
            break;
    }
    return std::nullopt;
}

} // namespace

std::string spelling_of(TokenRun tokens) {
    std::string text;
    for (const Token& token : tokens)
        text += token.text;
    return text;
}

Span span_of(TokenRun tokens) {
    const size_t start = tokens.front().offset;
    return {start, tokens.back().offset + tokens.back().text.size() - start};
}

size_t index_in(const SourceFile& file, const Token& token) {
    return static_cast<size_t>(&token - file.tokens.data());
}

std::optional<std::vector<TokenRun>> arguments_behind(const SourceFile& file, size_t opening) {
    if (file.text_at(opening) != "(")
        return std::nullopt;
    const TokenRun tokens = file.tokens;
    std::vector<TokenRun> arguments;
    size_t start = opening + 1;
    int depth = 0;
    for (size_t i = start; i < tokens.size(); i++) {
        if (tokens[i].starts_directive || tokens[i].in_directive != tokens[opening].in_directive)
            return std::nullopt;
        depth += depth_change(tokens[i]);
        if (depth < 0 && i == opening + 1)
            return arguments;
        if (depth > 0 || (depth == 0 && tokens[i].text != ","))
            continue;
        if (i == start)
            return std::nullopt;
        arguments.push_back(tokens.subspan(start, i - start));
        if (depth < 0)
            return arguments;
        start = i + 1;
    }
    return std::nullopt;
}

std::optional<size_t> start_of_postfix(TokenRun tokens, size_t last) {
    size_t next = last;
    while (next < tokens.size()) {
        if (is_one_of(tokens[next].text, ")", "]")) {
            const std::optional<size_t> opening = opening_bracket(tokens, next);
            if (!opening)
                return std::nullopt;
            next = *opening - 1;
        } else if (!may_name_type(tokens[next])) {
            return std::nullopt;
        } else if (next > 0 && is_one_of(tokens[next - 1].text, ".", "->", "::")) {
            next -= 2;
        } else {
            return next;
        }
    }
    return std::nullopt;
}

std::optional<size_t> start_of_operand(TokenRun tokens, size_t last) {
    const auto text = [&](size_t index) { return index < tokens.size() ? tokens[index].text : ""; };
    if (last >= tokens.size())
        return std::nullopt;
    if (is_one_of(text(last), ")", "]")) {
        const std::optional<size_t> opening = opening_bracket(tokens, last);
        if (!opening || *opening == 0 || (text(last) == ")" && text(*opening - 1) == ")"))
            return std::nullopt;
        size_t before = *opening - 1;
        if (text(before) == ">")
            before = other_angle_bracket(tokens, before, -1).value_or(before + 1) - 1;
        const bool continues = may_name_type(tokens[before]) || is_one_of(text(before), ")", "]");
        return continues ? start_of_operand(tokens, before) : opening;
    }
    if (!may_name_type(tokens[last]) && tokens[last].kind != TokenKind::number)
        return std::nullopt;
    if (text(last - 1) == "define")
        return std::nullopt;
    if (text(last - 1) == "::" && (last < 2 || !may_name_type(tokens[last - 2])))
        return text(last - 2) == ">" ? std::nullopt : std::optional(last - 1);
    if (is_one_of(text(last - 1), ".", "->", "::"))
        return start_of_operand(tokens, last - 2);
    return last;
}

size_t end_of_expression(TokenRun tokens, size_t start) {
    size_t end = start;
    while (end < tokens.size() && !is_one_of(tokens[end].text, ";", ",") && depth_change(tokens[end]) >= 0)
        end = closing_bracket(tokens, end).value_or(end) + 1;
    return end;
}

MemberChain chain_behind(TokenRun tokens, size_t last) {
    MemberChain chain{.members = {}, .end = last + 1};
    while (chain.end + 1 < tokens.size()) {
        const std::string_view next = tokens[chain.end].text;
        std::optional<size_t> end_of_link;
        if (is_one_of(next, ".", "->")) {
            end_of_link = chain.end + 1;
            chain.members.push_back(tokens[*end_of_link].text);
        } else if (is_one_of(next, "(", "[")) {
            end_of_link = closing_bracket(tokens, chain.end);
        } else if (next == "<") {
            end_of_link = other_angle_bracket(tokens, chain.end, 1);
        }
        if (!end_of_link)
            break;
        chain.end = *end_of_link + 1;
    }
    return chain;
}

std::optional<Declarator> nearest_declarator(TokenRun tokens, size_t before, std::string_view name) {
    for (size_t i = before; i-- > 1;) {
        if (tokens[i].text != name)
            continue;
        size_t type = i - 1;
        while (type > 0 && is_one_of(tokens[type].text, "&", "&&", "*", "const"))
            type--;
        if (tokens[type].text == ">" || may_name_type(tokens[type]))
            return Declarator{i, tokens[type].text};
    }
    return std::nullopt;
}

std::optional<size_t> start_of_block(TokenRun tokens, size_t index) {
    int depth = 0;
    for (size_t i = index; i-- > 0;) {
        depth += (tokens[i].text == "}") - (tokens[i].text == "{");
        if (depth < 0)
            return i;
    }
    return std::nullopt;
}

size_t end_of_block(TokenRun tokens, size_t index) {
    int depth = 0;
    for (size_t i = index; i < tokens.size(); i++) {
        depth += (tokens[i].text == "{") - (tokens[i].text == "}");
        if (depth < 0)
            return i;
    }
    return tokens.size();
}

bool may_name_type(const Token& word) {
    return word.is_identifier() &&
           !is_one_of(word.text, "return", "else", "do", "case", "throw", "new", "delete", "sizeof", "and",
                      "or", "not", "if", "while", "for", "switch", "extern", "static", "const", "typedef");
}

bool is_torch_namespace(std::string_view name) {
    return is_one_of(name, "at", "torch", "c10");
}

bool is_comparison_sign(std::string_view text) {
    return is_one_of(text, "<", ">", "<=", ">=", "==", "!=");
}

bool is_member(const WrittenToken& name) {
    return is_one_of(name.text(-1), ".", "->");
}

TokenRun with_qualifiers(const WrittenToken& name) {
    const size_t first = start_of_operand(name.file->tokens, name.index).value_or(name.index);
    return WrittenToken{name.file, first}.run(name.index + 1 - first);
}

bool ends_with_type_call(TokenRun tokens) {
    constexpr size_t length = 4;
    return tokens.size() > length && is_one_of(spelling_of(tokens.last(length)), ".type()", "->type()");
}

} // namespace cudacc
