#include "repair/age/function_bodies.h"

#include "source/brackets.h"

namespace cudacc {
namespace {

std::string_view word_at(Code code, size_t index) {
    return index < code.size() ? code[index].text : "";
}

bool is_specifier_of_function(const Token& token) {
    return token.kind == TokenKind::string ||
           is_one_of(token.text, "static", "extern", "inline", "__inline", "__inline__", "virtual", "friend",
                     "explicit", "constexpr", "public", "protected", "private", ":");
}

// The index behind the token, and behind all that it opens.
size_t behind_group(Code code, size_t index) {
    if (depth_change(code[index]) > 0)
        return closing_bracket(code, index).value_or(index) + 1;
    if (code[index].text != "<")
        return index + 1;
    int depth = 0;
    for (size_t i = index; i < code.size() && !is_one_of(code[i].text, ";", "{", "}"); i++) {
        depth += (code[i].text == "<") - (code[i].text == ">");
        if (depth == 0)
            return i + 1;
    }
    return index + 1;
}

bool opens_lambda(Code code, size_t index) {
    if (code[index].text != "[" || word_at(code, index + 1) == "[" || index == 0)
        return false;
    const Token& before = code[index - 1];
    return before.text == "return" || (!before.is_identifier() && !is_one_of(before.text, "]", ")"));
}

void read_trailing_result(FunctionBody& body, Code code, size_t from) {
    for (size_t i = from; i < body.open; i = behind_group(code, i)) {
        if (code[i].text != "->")
            continue;
        body.result.clear();
        for (const Token& token : code.subspan(i + 1, body.open - i - 1))
            body.result.emplace_back(token.text);
        return;
    }
}

void read_words_before_name(FunctionBody& body, Code code, size_t head) {
    for (size_t i = head; i < body.declarator; i = behind_group(code, i)) {
        const std::string_view word = code[i].text;
        if (word == "template" || word.starts_with("__attribute")) {
            body.specifiers.emplace_back(word);
            i++;
        } else if (is_specifier_of_function(code[i])) {
            body.specifiers.emplace_back(word);
        } else if (word != "[") {
            body.result.emplace_back(word);
        }
    }
}

// `starts` has the index of each token or group of the head, up to the name.
size_t start_of_declarator(Code code, std::vector<size_t> starts) {
    const auto is_before = [&](std::string_view word) {
        return starts.size() > 1 && code[starts[starts.size() - 2]].text == word;
    };
    if (is_before("~"))
        starts.pop_back();
    while (is_before("::") && starts.size() > 2) {
        starts.pop_back();
        if (is_before("<") && starts.size() > 2)
            starts.pop_back();
        starts.pop_back();
    }
    return starts.back();
}

std::string name_of_operator(Code code, size_t keyword, size_t open) {
    std::string name = "operator ";
    for (size_t i = keyword + 1; i < open && (i == keyword + 1 || code[i].text != "("); i++)
        name += code[i].text;
    return name;
}

std::optional<FunctionBody> lambda_before(Code code, size_t head, size_t open) {
    for (size_t i = head; i < open; i = behind_group(code, i)) {
        if (!opens_lambda(code, i))
            continue;
        FunctionBody body{.name = "", .declarator = i, .result = {"auto"}, .open = open};
        read_trailing_result(body, code, i);
        return body;
    }
    return std::nullopt;
}

bool has_name_in_parentheses(Code code, size_t index) {
    return word_at(code, index) == "(" && word_at(code, index + 2) == ")" &&
           word_at(code, index + 3) == "(" && index > 0 && !takes_own_parentheses(code[index - 1].text);
}

std::optional<FunctionBody> function_before(Code code, size_t head, size_t open) {
    std::vector<size_t> starts;
    for (size_t i = head; i < open && code[i].text != "="; i = behind_group(code, i)) {
        starts.push_back(i);
        const std::string_view word = code[i].text;
        if (is_one_of(word, "if", "for", "while", "switch", "catch", "case", "return"))
            return std::nullopt;
        // Its result points to a function or an array: void (*name(int))(int).
        if (word == "(" && word_at(code, i + 1) == "*" && word_at(code, i + 3) == "(")
            return FunctionBody{.name = std::string(code[i + 2].text),
                                .declarator = i + 2,
                                .result = {"void", "*"},
                                .open = open};
        // The parentheses keep a macro away: int (max)(int).
        if (has_name_in_parentheses(code, i)) {
            FunctionBody body{.name = std::string(code[i + 1].text), .declarator = i, .open = open};
            read_words_before_name(body, code, head);
            read_trailing_result(body, code, i);
            body.declarator++;
            return body;
        }
        size_t next = i + 1;
        // The arguments of a specialisation.
        if (word != "template" && word_at(code, next) == "<")
            next = behind_group(code, next);
        const bool is_name = code[i].is_identifier() && word_at(code, next) == "(" &&
                             word_at(code, next + 1) != "*" && !takes_own_parentheses(word) &&
                             !has_name_in_parentheses(code, next);
        if (!is_name && word != "operator")
            continue;
        FunctionBody body{
            .name = std::string(word), .declarator = start_of_declarator(code, starts), .open = open};
        read_words_before_name(body, code, head);
        if (word == "operator")
            body.name = name_of_operator(code, i, open);
        else
            read_trailing_result(body, code, i);
        return body;
    }
    return std::nullopt;
}

size_t index_of_body_around(const std::vector<FunctionBody>& bodies, size_t token) {
    for (auto i = static_cast<size_t>(std::ranges::upper_bound(bodies, token, {}, &FunctionBody::open) -
                                      bodies.begin());
         i-- > 0;)
        if (token <= bodies[i].close)
            return i;
    return bodies.size();
}

// `return [&] { ... }();` for a lambda without a result, as in each case of PyTorch's AT_DISPATCH macros.
bool returns_void_call(size_t keyword, const std::vector<FunctionBody>& bodies, Code code) {
    size_t first = keyword + 1;
    while (word_at(code, first) == "(")
        first++;
    if (word_at(code, first) != "[")
        return false;
    const auto lambda = std::ranges::upper_bound(bodies, first, {}, &FunctionBody::open);
    if (lambda == bodies.end() || lambda->declarator != first || lambda->has_result())
        return false;
    const size_t call = lambda->close + (first - keyword);
    return word_at(code, call) == "(" && word_at(code, call + 1) == ")" && word_at(code, call + 2) == ";";
}

} // namespace

bool takes_own_parentheses(std::string_view word) {
    return is_one_of(word, "__attribute__", "__attribute", "__declspec", "alignas", "decltype", "typeof",
                     "__typeof__", "noexcept", "throw", "requires");
}

bool FunctionBody::has_result() const {
    if (result == Strings{"auto"})
        return has_return;
    return name != "main" && result != Strings{"void"} && (!result.empty() || is_operator());
}

size_t start_of_statement(Code code, size_t token) {
    size_t start = token;
    while (start > 0 && !is_one_of(code[start - 1].text, ";", "{", "}", "(", "[")) {
        start--;
        if (depth_change(code[start]) < 0)
            start = opening_bracket(code, start).value_or(start);
    }
    return start;
}

size_t start_of_expression(Code code, size_t token) {
    size_t start = start_of_statement(code, token);
    while (start > 1 && code[start - 1].text == "(" &&
           (!code[start - 2].is_identifier() || code[start - 2].text == "return"))
        start = start_of_statement(code, start - 1);
    return start;
}

std::vector<FunctionBody> function_bodies(Code code) {
    std::vector<FunctionBody> bodies;
    for (size_t open = 0; open < code.size(); open++) {
        if (code[open].text != "{")
            continue;
        const size_t head = start_of_statement(code, open);
        std::optional<FunctionBody> body = lambda_before(code, head, open);
        if (!body)
            body = function_before(code, head, open);
        if (!body)
            continue;
        body->close = closing_bracket(code, open).value_or(open);
        bodies.push_back(*body);
    }
    // Backwards, so that a lambda is known before the statement that returns its result.
    for (size_t i = code.size(); i-- > 0;) {
        if (code[i].text != "return" || word_at(code, i + 1) == ";" || returns_void_call(i, bodies, code))
            continue;
        const size_t index = index_of_body_around(bodies, i);
        if (index < bodies.size())
            bodies[index].has_return = true;
    }
    return bodies;
}

const FunctionBody* body_around(const std::vector<FunctionBody>& bodies, size_t token) {
    const size_t index = index_of_body_around(bodies, token);
    return index < bodies.size() ? &bodies[index] : nullptr;
}

std::string_view last_statement_of(const FunctionBody& body, Code code) {
    size_t last = body.close - 1;
    if (last <= body.open)
        return "";
    if (code[last].text == ";" && code[last - 1].text == "}")
        last--;
    if (code[last].text == "}")
        last = opening_bracket(code, last).value_or(last);
    return code[start_of_statement(code, last)].text;
}

Strings final_calls_of(const FunctionBody& body, Code code) {
    Strings names;
    for (size_t end = body.open + 2; end < body.close; end++) {
        if (code[end].text != ";" || code[end - 1].text != ")")
            continue;
        size_t next = end + 1;
        while (next < body.close && code[next].text == "}")
            next++;
        if (next < body.close && !is_one_of(code[next].text, "else", "break"))
            continue;
        const size_t name = opening_bracket(code, end - 1).value_or(end) - 1;
        const size_t start = start_of_statement(code, end);
        if (start <= name && !is_in("return", code.subspan(start, name - start), &Token::text))
            add_once(names, std::string(code[name].text));
    }
    return names;
}

Strings parameters_of(const FunctionBody& body, Code code) {
    size_t opening = body.declarator;
    while (opening < body.open && code[opening].text != "(")
        opening++;
    Strings names;
    for (const TokenRange& parameter : list_in_parentheses(code, opening)) {
        const Code words = code.subspan(parameter.first, parameter.size());
        const auto default_value = std::ranges::find(words.subspan(1), "=", &Token::text);
        names.emplace_back(std::prev(default_value)->text);
    }
    return names;
}

std::vector<TokenRange> list_in_parentheses(Code code, size_t opening) {
    if (word_at(code, opening) != "(")
        return {};
    const size_t closing = closing_bracket(code, opening).value_or(opening);
    std::vector<TokenRange> items;
    size_t first = opening + 1;
    for (size_t i = first; i <= closing; i++) {
        if (depth_change(code[i]) > 0) {
            i = closing_bracket(code, i).value_or(i);
        } else if (i > first && (i == closing || code[i].text == ",")) {
            items.push_back({first, i});
            first = i + 1;
        }
    }
    return items;
}

size_t position_in_list(Code code, size_t opening, size_t token) {
    const auto is_before = [&](const TokenRange& item) { return item.end <= token; };
    return static_cast<size_t>(std::ranges::count_if(list_in_parentheses(code, opening), is_before));
}

std::optional<size_t> call_behind(Code code, size_t token) {
    for (size_t i = token; i < code.size() && !is_one_of(code[i].text, ";", "{"); i++)
        if (code[i].is_identifier() && word_at(code, i + 1) == "(" &&
            !is_one_of(code[i].text, "return", "sizeof", "if", "while"))
            return i;
    return std::nullopt;
}

} // namespace cudacc
