// Old code calls a method through a null pointer, and lets it test `this`. Since version 6, gcc takes `this`
// and the address of a reference never to be null, and drops the test; so does clang. One option keeps it.
// Every source that compiles such a method needs that option, since the linker may take an inline one from
// any. So do the method's callers (marked_functions.h). nvcc's device compiler keeps these tests.
//
// The compiler warns of a direct test. It drops that of a copy without a word, also in a function that it
// inlines, so the pointer is followed through the source: into variables, parameters, members and results.
// The last two are known by their names alone, which errs towards the option.
#include "repair/age/null_this.h"

#include "repair/age/function_bodies.h"
#include "repair/age/host_code.h"
#include "source/brackets.h"

#include <set>

namespace cudacc {
namespace {

// Whether the tokens from `first` to `last` stand where a pointer is compared or taken for a truth value.
bool is_tested(const HostCode& code, size_t first, size_t last) {
    const std::string_view before = code.text_at(first - 1);
    const std::string_view after = code.text_at(last + 1);
    if (is_one_of(after, "->", ".", "[", "(", "::", "=") || before == "*")
        return false;
    if (is_one_of(before, "!", "==", "!=", "&&", "||") || is_one_of(after, "==", "!=", "&&", "||", "?"))
        return true;
    if (before == "(" && after == ")")
        return is_one_of(code.text_at(first - 2), "if", "while", "bool") ||
               (!code.tokens[first - 2].is_identifier() && is_tested(code, first - 1, last + 1));
    return before == ";" && after == ";";
}

// `this`, or the & of `&name`.
bool may_be_null_against_the_rules(const HostCode& code, size_t index) {
    if (code.is_device_only(index))
        return false;
    if (code.text_at(index) == "this")
        return code.text_at(index + 1) != "->" && code.text_at(index - 1) != "*";
    return code.text_at(index) == "&" && index + 1 < code.tokens.size() &&
           is_one_of(code.text_at(index - 1), "(", "!", "==", "!=", "&&", "||", "=", "return");
}

class PointerTrail {
public:
    PointerTrail(const HostCode& code, const std::vector<FunctionBody>& bodies, bool inlines_across_sources)
        : m_code(code), m_bodies(bodies), m_inlines_across_sources(inlines_across_sources) {}

    // Where a copy of the pointer at that token is tested, if it starts as `this` or as `&reference`.
    std::optional<size_t> test_of_copy(size_t index) {
        const FunctionBody* body = body_around(m_bodies, index);
        m_seen.clear();
        if (!body)
            return std::nullopt;
        // The object of a constructor or a destructor is there.
        if (m_code.text_at(index) == "this" && (!body->result.empty() || body->is_operator()))
            return follow({index, index + 1}, *body);
        if (m_code.text_at(index - 1) == "=" && is_reference_parameter(m_code.text_at(index + 1), *body))
            return follow({index + 1, index + 2}, *body);
        return std::nullopt;
    }

private:
    bool is_reference_parameter(std::string_view name, const FunctionBody& body) const {
        for (size_t i = body.declarator; i < body.open; i++)
            if (m_code.text_at(i) == "&" && m_code.text_at(i + 1) == name)
                return true;
        return false;
    }

    // With the objects before the name and the brackets behind it, as in `lists[0].owners[1]` and
    // `list->self()`.
    TokenRange expression_around(size_t name) const {
        TokenRange range{name, name + 1};
        while (is_one_of(m_code.text_at(range.end), "[", "("))
            range.end = closing_bracket(m_code.tokens, range.end).value_or(range.end) + 1;
        while (is_one_of(m_code.text_at(range.first - 1), ".", "->"))
            range.first = name_before(range.first - 1);
        return range;
    }

    // Past subscripts and arguments.
    size_t name_before(size_t index) const {
        while (is_one_of(m_code.text_at(index - 1), "]", ")"))
            index = opening_bracket(m_code.tokens, index - 1).value_or(index - 1);
        return index - 1;
    }

    bool is_local(size_t name, const FunctionBody& body) const {
        for (size_t i = body.declarator + 1; i <= name; i++) {
            const Token& before = m_code.tokens[i - 1];
            const bool is_type = before.is_identifier() && !is_one_of(before.text, "else", "return", "do");
            const bool is_star = before.text == "*" && m_code.tokens[i - 2].is_identifier();
            if (m_code.text_at(i) == m_code.text_at(name) && (is_type || is_star))
                return !is_one_of(m_code.text_at(name - 1), ".", "->");
        }
        return false;
    }

    bool opens_initialiser(size_t index) const {
        const size_t closing = closing_bracket(m_code.tokens, index).value_or(index);
        return m_code.text_at(index) == "{" && !is_one_of(m_code.text_at(closing - 1), ";", "}");
    }

    // Into whatever takes the value. Casts and parentheses do not count.
    std::optional<size_t> follow(TokenRange value, const FunctionBody& body) {
        if (!is_one_of(m_code.text_at(value.end), ";", ",", ")", "}") ||
            is_one_of(m_code.text_at(value.first - 1), "*", "==", "!="))
            return std::nullopt;
        const size_t start = start_of_expression(m_code.tokens, value.first);
        for (size_t i = value.first; i-- > start;) {
            if (m_code.text_at(i) == "return")
                return test_anywhere(body.name);
            if (m_code.text_at(i) != "=")
                continue;
            const size_t target = name_before(i);
            if (is_local(target, body))
                return test_of_variable(m_code.text_at(target), value.first, body);
            return test_anywhere(m_code.text_at(target));
        }
        // The tokens do not show which member that is.
        if (opens_initialiser(start - 1))
            return value.first;
        if (m_code.text_at(start - 1) != "(")
            return std::nullopt;
        // As in `Holder(List* list) : owner(list) {}`.
        if (value.first < body.open)
            if (const std::optional<size_t> test = test_anywhere(m_code.text_at(start - 2)))
                return test;
        return test_in_callee(value.first, start - 2);
    }

    std::optional<size_t> test_in_callee(size_t argument, size_t name) {
        const size_t position = position_in_list(m_code.tokens, name + 1, argument);
        if (m_inlines_across_sources && !is_in(m_code.text_at(name), m_bodies, &FunctionBody::name))
            return argument;
        for (const FunctionBody& callee : m_bodies) {
            // `Holder holder(this)` calls a constructor.
            if (!is_one_of(callee.name, m_code.text_at(name), m_code.text_at(name - 1)))
                continue;
            const Strings parameters = parameters_of(callee, m_code.tokens);
            if (position >= parameters.size())
                continue;
            if (const std::optional<size_t> test =
                    test_of_variable(parameters[position], end_of_parameters(callee), callee))
                return test;
        }
        return std::nullopt;
    }

    size_t end_of_parameters(const FunctionBody& body) const {
        size_t opening = body.declarator;
        while (opening < body.open && m_code.text_at(opening) != "(")
            opening++;
        return std::min(closing_bracket(m_code.tokens, opening).value_or(body.open), body.open);
    }

    // Not as in `child == other`.
    bool is_tested_for_null(TokenRange value) const {
        const auto is_null = [this](size_t other) {
            return is_one_of(m_code.text_at(other), "0", "0L", "__null", "nullptr", "(", ")");
        };
        if (is_one_of(m_code.text_at(value.end), "==", "!="))
            return is_null(value.end + 1);
        if (is_one_of(m_code.text_at(value.first - 1), "==", "!=") && !is_null(value.first - 2))
            return false;
        return is_tested(m_code, value.first, value.end - 1);
    }

    std::optional<size_t> test_of_use(size_t name, const FunctionBody& body) {
        const TokenRange value = expression_around(name);
        if (is_tested_for_null(value))
            return name;
        return follow(value, body);
    }

    std::optional<size_t> test_of_variable(std::string_view name, size_t from, const FunctionBody& body) {
        if (!m_seen.emplace(name, body.open).second)
            return std::nullopt;
        for (size_t i = from; i < body.close; i++)
            if (m_code.text_at(i) == name && !is_one_of(m_code.text_at(i - 1), ".", "->"))
                if (const std::optional<size_t> test = test_of_use(i, body))
                    return test;
        return std::nullopt;
    }

    // Of a member, a global or a function's result.
    std::optional<size_t> test_anywhere(std::string_view name) {
        if (!m_untested.emplace(name).second)
            return std::nullopt;
        for (const FunctionBody& body : m_bodies) {
            for (size_t i = body.open; i < body.close; i++) {
                if (m_code.text_at(i) != name || m_code.is_device_only(i) || is_local(i, body))
                    continue;
                if (const std::optional<size_t> test = test_of_use(i, body)) {
                    m_untested.clear();
                    return test;
                }
            }
        }
        return std::nullopt;
    }

    const HostCode& m_code;
    const std::vector<FunctionBody>& m_bodies;
    bool m_inlines_across_sources;
    // Variables, each with the opening brace of its function.
    std::set<std::pair<std::string, size_t>> m_seen;
    // The names that test_anywhere has followed in vain, or is still following.
    std::set<std::string> m_untested;
};

Strings warnings_of_null_tests(const HostCode& code) {
    if (code.is_defined("__clang__"))
        return {"undefined-bool-conversion", "tautological-undefined-compare"};
    return {"nonnull-compare"};
}

} // namespace

Finding repair_that_keeps_null_tests(const std::string& reason) {
    return {.verdict = Verdict::repair,
            .topic = Topic::null_this,
            .reasons = {reason},
            .plan = {.fixes = {AddOptions{{k_keep_null_tests}, Tool::host_compiler}}}};
}

Findings keep_tests_of_this(const CompileEvidence& evidence) {
    const Compilation& compilation = evidence.compilations.all[0];
    const std::string command = join(compilation.options);
    if (!is_one_of(compilation.kind(), InputKind::cxx, InputKind::cuda) ||
        contains(command, k_keep_null_tests))
        return {};
    const std::optional<HostCode> code = HostCode::of(evidence);
    if (!code || !code->is_defined("__OPTIMIZE__"))
        return {};

    const std::vector<FunctionBody> bodies = function_bodies(code->tokens);
    Strings places;
    Strings functions;
    const auto note = [&](size_t pointer, size_t test) {
        add_once(places, code->line_of(test).text());
        if (const FunctionBody* body = body_around(bodies, pointer))
            add_once(functions, body->name);
    };
    PointerTrail trail(*code, bodies, contains(command, "-flto"));
    bool is_worth_a_trial = false;
    for (size_t i = 0; i < code->tokens.size(); i++) {
        if (!may_be_null_against_the_rules(*code, i))
            continue;
        is_worth_a_trial |= code->text_at(i) == "this" || is_tested(*code, i, i + 1);
        if (const std::optional<size_t> test = trail.test_of_copy(i))
            note(i, *test);
    }
    if (is_worth_a_trial) {
        const Strings options = warnings_of_null_tests(*code);
        const std::optional<std::vector<HostWarning>> warnings = code->warnings();
        if (!warnings && places.empty())
            return code->refusal_for_lack_of_trial(Topic::null_this, options);
        for (const HostWarning& warning : warnings.value_or(std::vector<HostWarning>()))
            if (is_in(warning.option, options))
                note(warning.token, warning.token);
    }
    if (places.empty())
        return {};
    Finding repair = repair_that_keeps_null_tests(fmt::format(
        "today's compilers drop a test of `this` or of a reference for null, as at {}", some_of(places)));
    repair.symbols = functions;
    return {repair};
}

} // namespace cudacc
