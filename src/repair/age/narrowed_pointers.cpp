// Old C keeps an address in an int, or rounds it there:
//
//     aligned = (float*)(((unsigned)block + 15) & ~15);
//
// That worked while addresses fitted in 32 bits. The compiler warns of each conversion, but one alone is
// mostly harmless: a hash of an address, or a thread's number in a `void*`. The fault is an int that becomes
// a pointer again. So the int is followed through the source, by names. One that comes from another source
// shows by what it becomes: a pointer that is there to be read through.
#include "repair/age/function_bodies.h"
#include "repair/age/host_code.h"
#include "source/brackets.h"
#include "util/pattern.h"

#include <set>

namespace cudacc {
namespace {

struct PointerCast {
    // Empty for a conversion without a cast.
    TokenRange type;
    TokenRange operand;

    bool holds(size_t token) const { return token >= operand.first && token < operand.end; }
};

size_t behind_brackets(const HostCode& code, size_t index) {
    return closing_bracket(code.tokens, index).value_or(index) + 1;
}

PointerCast explicit_cast_at(const HostCode& code, size_t opening) {
    const size_t first = behind_brackets(code, opening);
    size_t end = first;
    while (is_one_of(code.text_at(end), "&", "*", "-", "~"))
        end++;
    while (end < code.tokens.size() &&
           (code.tokens[end].is_identifier() || is_one_of(code.text_at(end), "(", "[", ".", "->")))
        end = behind_brackets(code, end);
    return {{opening + 1, first - 1}, {first, end}};
}

// The compiler points at the `=`, or at the value.
PointerCast implicit_cast_at(const HostCode& code, size_t token) {
    const size_t first = code.text_at(token) == "=" ? token + 1 : token;
    size_t end = first;
    while (end < code.tokens.size() && !is_one_of(code.text_at(end), ";", ",", ")", "}"))
        end = behind_brackets(code, end);
    return {{first, first}, {first, end}};
}

class AddressesInInts {
public:
    AddressesInInts(const HostCode& code, const std::vector<HostWarning>& warnings)
        : m_code(code), m_bodies(function_bodies(code.tokens)) {
        for (const HostWarning& warning : warnings)
            take(warning);
        // A cast through long silences the compiler, and brings nothing back.
        for (size_t i = 0; i < code.tokens.size(); i++)
            if (code.text_at(i) == "*" && code.text_at(i + 1) == ")" && is_cast_to_long(i + 2))
                m_through_long.push_back(explicit_cast_at(code, i + 2));
        std::erase_if(m_to_int, [this](const PointerCast& cast) { return takes_number_of_thread(cast); });
        find_holders();
    }

    Findings findings() const {
        Findings found;
        for (const PointerCast& cast : m_to_pointer) {
            if (const std::optional<ReplaceSpan> edit = widening_for(cast))
                found.push_back(repair_by(*edit));
            else if (may_hold_address(cast) || is_read_through(cast))
                return {refusal_at(cast)};
        }
        for (const PointerCast& cast : m_through_long)
            if (may_hold_address(cast))
                return {refusal_at(cast)};
        return found;
    }

private:
    void take(const HostWarning& warning) {
        if (matches("?(void-)pointer-to-int-cast", warning.option)) {
            m_to_int.push_back(explicit_cast_at(m_code, warning.token));
        } else if (matches("int-to-?(void-)pointer-cast", warning.option)) {
            m_to_pointer.push_back(explicit_cast_at(m_code, warning.token));
        } else if (warning.option == "int-conversion") {
            // The option does not tell the direction.
            m_to_pointer.push_back(implicit_cast_at(m_code, warning.token));
            if (!warning.names_long)
                m_to_int.push_back(m_to_pointer.back());
        } else if (warning.option == "implicit-function-declaration") {
            if (const std::optional<size_t> call = call_behind(m_code.tokens, warning.token))
                m_undeclared.insert(m_code.text_at(*call));
        }
    }

    bool is_cast_to_long(size_t opening) const {
        return m_code.text_at(opening) == "(" &&
               is_one_of(m_code.text_at(behind_brackets(m_code, opening) - 2), "long", "size_t", "intptr_t",
                         "uintptr_t");
    }

    bool has_cast_to_pointer(TokenRange range) const {
        const auto ends_it = [&](const PointerCast& cast) { return cast.holds(range.end - 1); };
        return std::ranges::any_of(m_to_pointer, ends_it) || std::ranges::any_of(m_through_long, ends_it);
    }

    // `(int)argument`, in a function that pthread_create starts with a number.
    bool takes_number_of_thread(const PointerCast& cast) const {
        const FunctionBody* body = body_around(m_bodies, cast.operand.first);
        if (!body || !is_in(m_code.text_at(cast.operand.first), parameters_of(*body, m_code.tokens)))
            return false;
        for (size_t i = 0; i < m_code.tokens.size(); i++) {
            if (m_code.text_at(i) != "pthread_create")
                continue;
            const std::vector<TokenRange> arguments = list_in_parentheses(m_code.tokens, i + 1);
            if (arguments.size() == 4 && m_code.text_at(arguments[2].end - 1) == body->name &&
                has_cast_to_pointer(arguments[3]))
                return true;
        }
        return false;
    }

    // The variable, member, parameter or function that takes the value of the expression around a token.
    std::string receiver_of(size_t token) const {
        const size_t start = start_of_expression(m_code.tokens, token);
        for (size_t i = token; i-- > start;) {
            if (m_code.text_at(i) == "return")
                return function_around(token);
            if (m_code.text_at(i) != "=")
                continue;
            while (m_code.text_at(i - 1) == "]")
                i = opening_bracket(m_code.tokens, i - 1).value_or(i - 1);
            return std::string(m_code.text_at(i - 1));
        }
        return parameter_for(token, start - 1);
    }

    std::string function_around(size_t token) const {
        const FunctionBody* body = body_around(m_bodies, token);
        return body ? body->name : "";
    }

    std::string parameter_for(size_t argument, size_t opening) const {
        const size_t position = position_in_list(m_code.tokens, opening, argument);
        for (const FunctionBody& callee : m_bodies) {
            if (m_code.text_at(opening) != "(" || callee.name != m_code.text_at(opening - 1))
                continue;
            const Strings parameters = parameters_of(callee, m_code.tokens);
            if (position < parameters.size())
                return parameters[position];
        }
        return "";
    }

    void find_holders() {
        const auto hand_on = [this](size_t token) {
            const auto ends_there = [&](const PointerCast& cast) {
                return cast.type.size() > 0 && cast.holds(token);
            };
            if (std::ranges::none_of(m_to_pointer, ends_there))
                add_once(m_holders, receiver_of(token));
        };
        for (const PointerCast& cast : m_to_int)
            hand_on(cast.operand.first);
        for (size_t next = 0; next < m_holders.size(); next++)
            for (size_t i = 0; i < m_code.tokens.size(); i++)
                if (m_code.text_at(i) == m_holders[next] && m_code.text_at(i - 1) != "[")
                    hand_on(i);
    }

    std::vector<PointerCast> casts_to_int_within(const PointerCast& outer) const {
        return filtered(m_to_int, [&](const PointerCast& inner) {
            return inner.type.size() > 0 && outer.holds(inner.type.first);
        });
    }

    bool may_hold_address(const PointerCast& cast) const {
        for (size_t i = cast.operand.first; i < cast.operand.end; i++)
            if (is_in(m_code.text_at(i), m_holders))
                return true;
        return !casts_to_int_within(cast).empty();
    }

    // A `void*` or a `char*` may carry any number. The result of an undeclared function has its own repair.
    bool is_read_through(const PointerCast& cast) const {
        if (cast.type.size() < 2 || m_code.text_at(cast.type.end - 1) != "*" ||
            m_undeclared.contains(m_code.text_at(cast.operand.first)))
            return false;
        const size_t opening = cast.type.first - 1;
        const std::string callee(m_code.text_at(start_of_statement(m_code.tokens, opening) - 2));
        return !matches("*@(void|char|byte)", std::string(m_code.text_at(cast.type.end - 2))) ||
               m_code.text_at(opening - 1) == "*" ||
               matches("@(free|realloc|memcpy|memmove|cudaFree*|cudaMemcpy*)", callee);
    }

    // Arithmetic that keeps the upper half, once there is one: `~15` does, and `0xfff0` or `~15u` does not.
    bool keeps_upper_half(size_t token) const {
        static const Regex small_number("^([0-9]{1,9}|0[xX][0-9a-fA-F]{1,7})$");
        const std::string text(m_code.text_at(token));
        if (text == "&")
            return m_code.text_at(token + 1) == "~";
        return is_one_of(text, "(", ")", "+", "-", "~") || small_number.search(text);
    }

    // For an address that is an int only within this cast.
    std::optional<ReplaceSpan> widening_for(const PointerCast& cast) const {
        const std::vector<PointerCast> inner = casts_to_int_within(cast);
        if (inner.size() != 1 || cast.type.size() == 0)
            return std::nullopt;
        for (size_t i = cast.operand.first; i < cast.operand.end; i++)
            if ((i < inner[0].type.first || i >= inner[0].operand.end) && !keeps_upper_half(i))
                return std::nullopt;
        const size_t last_word = inner[0].type.end - 1;
        const std::string word(m_code.text_at(last_word));
        const std::optional<Place> place = m_code.written_place(last_word);
        if (!place || !is_one_of(word, "int", "unsigned") ||
            !is_one_of(m_code.text_at(last_word - 1), "(", "unsigned"))
            return std::nullopt;
        return ReplaceSpan{*place, word, word == "int" ? "long" : "unsigned long"};
    }

    static Finding repair_by(const ReplaceSpan& edit) {
        return {
            .verdict = Verdict::repair,
            .topic = Topic::undeclared_pointer,
            .headline =
                fmt::format("replaced {} with {} at {}", edit.old_text, edit.new_text, edit.place.text()),
            .reasons = {"a pointer is cast through an int there, which today holds only half of an address"},
            .plan = {.fixes = {edit}}};
    }

    Finding refusal_at(const PointerCast& cast) const {
        return {Verdict::refusal,
                Topic::undeclared_pointer,
                fmt::format("{} takes an address from an int", m_code.line_of(cast.operand.first).text()),
                {"an int today holds only half of an address", "keep it in a pointer or a uintptr_t"}};
    }

    const HostCode& m_code;
    std::vector<FunctionBody> m_bodies;
    std::vector<PointerCast> m_to_int;
    std::vector<PointerCast> m_to_pointer;
    std::vector<PointerCast> m_through_long;
    std::set<std::string_view> m_undeclared;
    // The names that may have an address's lower half.
    Strings m_holders;
};

} // namespace

Findings review_addresses_in_ints(const CompileEvidence& evidence) {
    const std::optional<HostCode> code = c_code_with_64_bit_pointers(evidence);
    if (!code)
        return {};
    const std::optional<std::vector<HostWarning>> warnings = code->warnings();
    if (!warnings)
        return {};
    return AddressesInInts(*code, *warnings).findings();
}

} // namespace cudacc
