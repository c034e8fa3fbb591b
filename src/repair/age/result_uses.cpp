#include "repair/age/result_uses.h"

#include "source/brackets.h"

namespace cudacc {
namespace {

bool takes_a_value(const Token& token) {
    if (token.kind == TokenKind::punctuation)
        return !is_one_of(token.text, ".", "->", "::", ":", "*", "&", ",");
    return is_one_of(token.text, "return", "throw", "co_return", "co_yield", "delete");
}

// Whether these tokens are only labels, the heads of statements, an object, or the start of a declaration.
bool takes_no_value(Code before) {
    int open_angles = 0;
    for (size_t i = 0; i < before.size(); i++) {
        const Token& token = before[i];
        if (depth_change(token) > 0)
            i = closing_bracket(before, i).value_or(i);
        else if (is_one_of(token.text, "<", ">"))
            open_angles += token.text == "<" ? 1 : -1;
        else if (takes_a_value(token))
            return false;
    }
    return open_angles == 0;
}

bool ends_statement_or_head(Code before, Code after) {
    if (after.empty() || after[0].is_identifier() || is_one_of(after[0].text, ";", "{"))
        return true;
    return after[0].text == "=" && is_in("virtual", before, &Token::text);
}

bool is_declared_as_variable(Code code, size_t name) {
    return name > 0 && name + 1 < code.size() && !code[name].in_directive && code[name - 1].is_identifier() &&
           !is_one_of(code[name - 1].text, "return", "throw") &&
           is_one_of(code[name + 1].text, ";", "=", ",", ")", "[");
}

// As in `void (*name(int))(int)`.
bool is_in_declarator_of_pointer(Code code, size_t name) {
    return name > 2 && code[name - 1].text == "*" && code[name - 2].text == "(" &&
           code[name - 3].text == "void";
}

// For a variable that is declared inside that bracket. A parameter lasts through the body behind it.
size_t end_of_scope(Code code, size_t opening) {
    const size_t closing = closing_bracket(code, opening).value_or(opening);
    if (code[opening].text != "(")
        return closing;
    size_t next = closing + 1;
    while (next < code.size() && code[next].text == "const")
        next++;
    if (next == code.size() || code[next].text != "{")
        return closing;
    return closing_bracket(code, next).value_or(closing);
}

// The index of the parenthesis behind the name and its template arguments.
std::optional<size_t> opening_of_call(Code code, size_t name) {
    int open_angles = 0;
    for (size_t i = name + 1; i < code.size() && code[i].text != ";"; i++) {
        if (open_angles == 0 && code[i].text == "(")
            return i;
        if (open_angles == 0 && code[i].text != "<")
            break;
        open_angles += (code[i].text == "<") - (code[i].text == ">");
    }
    return std::nullopt;
}

bool drops_result(Code code, size_t name, size_t opening) {
    const std::optional<size_t> closing = closing_bracket(code, opening);
    if (!closing)
        return false;
    size_t start = start_of_statement(code, name);
    for (size_t i = start; i < name; i++)
        if (code[i].in_directive)
            start = i + 1;
    const Code before = code.subspan(start, name - start);
    return takes_no_value(before) && ends_statement_or_head(before, code.subspan(*closing + 1));
}

} // namespace

ResultUses uses_of_result(std::string_view name, Code code) {
    ResultUses uses;
    std::vector<size_t> open_brackets;
    // Up to here, a variable of that name hides the function.
    size_t hidden_until = 0;
    for (size_t i = 0; i < code.size(); i++) {
        const int change = code[i].in_directive ? 0 : depth_change(code[i]);
        if (change > 0)
            open_brackets.push_back(i);
        if (change < 0 && !open_brackets.empty())
            open_brackets.pop_back();
        if (code[i].text != name || is_in_declarator_of_pointer(code, i))
            continue;
        if (!open_brackets.empty() && is_declared_as_variable(code, i))
            hidden_until = std::max(hidden_until, end_of_scope(code, open_brackets.back()));
        const std::string_view before = i > 0 ? code[i - 1].text : "";
        const bool is_variable = is_one_of(before, ".", "->") || (i < hidden_until && before != "::");
        const bool is_in_expression = !open_brackets.empty() && code[open_brackets.back()].text != "{";
        const std::optional<size_t> opening = opening_of_call(code, i);
        if (code[i].in_directive || (!opening && !is_variable))
            uses.has_other_mentions = true;
        else if (opening && !uses.call && (is_in_expression || !drops_result(code, i, *opening)))
            uses.call = i;
    }
    return uses;
}

bool declares_variable(std::string_view name, Code code) {
    for (size_t i = 0; i < code.size(); i++)
        if (code[i].text == name && is_declared_as_variable(code, i))
            return true;
    return false;
}

bool may_use_result_of(std::string_view name, const std::vector<Token>& code) {
    const ResultUses uses = uses_of_result(name, code);
    return uses.call || (uses.has_other_mentions && !declares_variable(name, code));
}

} // namespace cudacc
