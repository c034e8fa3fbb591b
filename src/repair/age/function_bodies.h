// The functions and lambdas of preprocessed code, as far as tokens show them. They say where a trial compile
// is worth its cost, and where an edit goes. Whether control reaches an end is for the compiler to say.
#pragma once

#include "source/tokens.h"
#include "util/text.h"

#include <optional>
#include <span>

namespace cudacc {

using Code = std::span<const Token>;

struct FunctionBody {
    // "" for a lambda, and with its symbol for an operator.
    std::string name;
    // The first token of the name, or of its class or namespace.
    size_t declarator = 0;
    // The words of the result's type. None for a constructor.
    Strings result = {};
    // Those before the name that are no part of the type, such as `static`, `template` and `"C"`.
    Strings specifiers = {};
    // Its braces.
    size_t open = 0;
    size_t close = 0;
    // Those of lambdas and local classes do not count.
    bool has_return = false;

    bool is_lambda() const { return name.empty(); }
    bool is_operator() const { return is_in("operator", split(name, " ")); }
    // It owes its caller a value.
    bool has_result() const;
};

struct TokenRange {
    size_t first = 0;
    size_t end = 0;

    size_t size() const { return end - first; }
};

// The parentheses behind such a word, as of an attribute, hold no parameters.
bool takes_own_parentheses(std::string_view word);

// In the order of their opening braces.
std::vector<FunctionBody> function_bodies(Code code);
// The innermost one around the token, or null.
const FunctionBody* body_around(const std::vector<FunctionBody>& bodies, size_t token);

// The first token of the statement or declaration that goes on to this one.
size_t start_of_statement(Code code, size_t token);
// The same, but parentheses that only group do not stop it. Those of a call do.
size_t start_of_expression(Code code, size_t token);
// The first word of the body's last statement, such as "return" or "switch"; "" for an empty body.
std::string_view last_statement_of(const FunctionBody& body, Code code);
// The functions whose calls are whole statements, and may be the last thing that the body does.
Strings final_calls_of(const FunctionBody& body, Code code);
// The last word of each parameter, before any default value.
Strings parameters_of(const FunctionBody& body, Code code);

// The arguments or parameters behind that token. None unless it is an opening parenthesis.
std::vector<TokenRange> list_in_parentheses(Code code, size_t opening);
// Which of those holds the token, from 0.
size_t position_in_list(Code code, size_t opening, size_t token);
// The name of the first call from that token on, within its statement.
std::optional<size_t> call_behind(Code code, size_t token);

} // namespace cudacc
