#include "repair/torch/layout_needs.h"

#include "source/brackets.h"
#include "tables/torch.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// What a function does with a tensor, and with the views and results that it gets from it.
struct TensorUses {
    bool takes_pointer = false;
    bool reads_strides = false;
    bool makes_contiguous = false;
    bool takes_view = false;
    // Code of the project that lies elsewhere gets it.
    bool hands_on = false;
};

// The function around a position, with its parameters.
class TensorFunction {
public:
    TensorFunction(const TorchSurvey& survey, size_t position)
        : m_survey(survey), m_code(survey.code()), m_end(m_code.size()) {
        for (auto block = start_of_block(m_code, position); block; block = start_of_block(m_code, *block)) {
            size_t last = *block - 1;
            while (is_one_of(text(last), "const", "noexcept", "override"))
                last--;
            if (text(last) != ")")
                continue;
            m_parameters = opening_bracket(m_code, last).value_or(0);
            m_end = end_of_block(m_code, *block + 1);
        }
    }

    // For the operand from `first` through `last`.
    TensorUses uses_of(size_t first, size_t last) {
        m_followed.clear();
        TensorUses uses;
        follow(first, last, uses);
        return uses;
    }

    TensorUses uses_of_variable(std::string_view name) {
        m_followed.clear();
        TensorUses uses;
        follow_variable(name, m_parameters, uses);
        return uses;
    }

    // Of the operand that ends there.
    bool is_contiguous(size_t last) const {
        if (is_variable(last))
            return is_contiguous_variable(last);
        const std::optional<size_t> opening = opening_bracket(m_code, last);
        if (!opening || text(last) != ")")
            return false;
        const size_t name = *opening - 1;
        if (text(name) == "contiguous")
            return *opening + 1 == last;
        return is_in(text(name), torch_tables().factories) && !is_one_of(text(name - 1), ".", "->");
    }

    // A copy counts as contiguous, since it gets the same answer as the one that is being asked about.
    bool has_only_pointers_to_contiguous() const {
        for (size_t i = m_parameters + 2; i < m_end; i++)
            if (takes_pointer_at(i) && !is_contiguous(i - 2) && !is_copy(i - 2))
                return false;
        return true;
    }

    bool is_variable(size_t position) const {
        return position < m_code.size() && m_code[position].is_identifier() &&
               !is_one_of(text(position - 1), ".", "->", "::");
    }

private:
    std::string_view text(size_t position) const { return m_survey.text_at(position); }

    // Not the data() of a vector.
    bool takes_pointer_at(size_t member) const {
        return is_in(text(member), torch_tables().pointer_getters) && !is_variable(member) &&
               (text(member) != "data" || text(member + 1) == "<");
    }

    // The last token of the value, if the variable gets one there.
    std::optional<size_t> value_assigned_at(size_t name) const {
        if (text(name + 1) != "=")
            return std::nullopt;
        return end_of_expression(m_code, name + 2) - 1;
    }

    // In the expansion of TORCH_CHECK(x.is_contiguous()) and its kin.
    bool is_asserted_contiguous_at(size_t name) const {
        if (text(name + 2) != "is_contiguous" || text(name + 4) != ")" || text(name - 1) != "(")
            return false;
        size_t next = name + 5;
        while (is_one_of(text(next), ")", ",", "0", "{", "::", "c10", "detail", "deprecated_AT_ASSERTM",
                         "deprecated_AT_ASSERT"))
            next++;
        return is_one_of(text(next), "torchCheckFail", "torchInternalAssertFail");
    }

    bool is_contiguous_variable(size_t use) const {
        for (size_t i = use; i-- > m_parameters;) {
            if (text(i) != text(use) || !is_variable(i))
                continue;
            if (const std::optional<size_t> value = value_assigned_at(i); value && *value < use)
                return is_contiguous(*value);
            if (is_asserted_contiguous_at(i))
                return true;
            if (is_one_of(text(i + 2), "transpose_", "t_", "as_strided_", "set_"))
                break;
        }
        return false;
    }

    // Whether the operand that ends there is a copy, or a part of one.
    bool is_copy(size_t last) const {
        const std::optional<size_t> opening = opening_bracket(m_code, last);
        if (text(last) == ")" && is_in(text(opening.value_or(0) - 1), torch_tables().stride_copiers))
            return true;
        if (text(last) == "]" && opening)
            return is_copy(*opening - 1);
        if (text(last) == ")" && opening && is_one_of(text(*opening - 1), "select", "narrow", "view"))
            return is_copy(*opening - 3);
        for (size_t i = last; is_variable(last) && i-- > m_parameters;)
            if (text(i) == text(last) && is_variable(i))
                if (const std::optional<size_t> value = value_assigned_at(i); value && *value < last)
                    return is_copy(*value);
        return false;
    }

    // Else its result goes to Python, perhaps through other functions that only return it.
    bool has_caller_that_uses_result() const {
        const std::string_view name = text(m_parameters - 1);
        for (size_t i = 1; i < m_code.size(); i++)
            if (text(i) == name && text(i + 1) == "(" && is_one_of(text(i - 1), "=", "(", ",", "{"))
                return true;
        return false;
    }

    // The bracket around the operand, if that is a whole item of a list.
    std::optional<size_t> list_around(size_t first, size_t end) const {
        if (!is_one_of(text(first - 1), "(", "{", ",") || !is_one_of(text(end), ")", "}", ","))
            return std::nullopt;
        int depth = 0;
        for (size_t i = first; i-- > m_parameters;) {
            depth += depth_change(m_code[i]);
            if (depth > 0)
                return i;
        }
        return std::nullopt;
    }

    bool is_returned(size_t position) const {
        while (position > m_parameters && !is_one_of(text(position), "return", ";"))
            position--;
        return text(position) == "return";
    }

    bool leaves_function(size_t first, size_t end) const {
        const std::optional<size_t> list = list_around(first, end);
        if (!list)
            return text(first - 1) == "return" && has_caller_that_uses_result();
        if (*list == m_parameters)
            return false;
        const size_t callee = *list - 1;
        if (text(callee - 1) == "::" && is_torch_namespace(text(callee - 2)))
            return false;
        if (text(*list) == "{" || is_one_of(text(callee), "make_tuple", "make_pair"))
            return !is_returned(*list) || has_caller_that_uses_result();
        if (is_one_of(text(callee - 1), ".", "->"))
            return m_survey.project_declares_function(text(callee)) || text(callee).ends_with("_back");
        return may_name_type(m_code[callee]) || text(callee).ends_with('>');
    }

    void follow(size_t first, size_t last, TensorUses& uses) {
        const MemberChain chain = chain_behind(m_code, last);
        for (const std::string_view member : chain.members) {
            uses.takes_pointer |= is_in(member, torch_tables().pointer_getters);
            uses.reads_strides |= member.starts_with("stride");
            uses.makes_contiguous |= member == "contiguous";
            uses.takes_view |= member.starts_with("view");
            if (member == "contiguous" || member.starts_with("stride") ||
                is_in(member, torch_tables().pointer_getters) ||
                matches_any(torch_tables().describers, member))
                return;
        }
        if (text(first - 1) != "=")
            uses.hands_on |= leaves_function(first, chain.end);
        else if (is_local(first - 2))
            follow_variable(text(first - 2), chain.end, uses);
        else
            uses.hands_on = true;
    }

    bool is_local(size_t name) const {
        const std::optional<Declarator> declarator = nearest_declarator(m_code, name + 1, text(name));
        return is_variable(name) && declarator && declarator->name > m_parameters;
    }

    void follow_variable(std::string_view name, size_t from, TensorUses& uses) {
        if (!m_followed.insert(name).second)
            return;
        for (size_t i = from; i < m_end; i++)
            if (text(i) == name && is_variable(i))
                follow(i, i, uses);
    }

    const TorchSurvey& m_survey;
    TokenRun m_code;
    // The position of their parenthesis.
    size_t m_parameters = 0;
    size_t m_end;
    std::set<std::string_view> m_followed;
};

// The last token of the tensor whose strides the call copies.
size_t end_of_model(size_t call, const TorchSurvey& survey) {
    if (is_one_of(survey.text_at(call - 1), ".", "->"))
        return call - 2;
    return end_of_expression(survey.code(), call + 2) - 1;
}

} // namespace

LayoutNeed layout_need_at(size_t call, const TorchSurvey& survey) {
    const TokenRun code = survey.code();
    const std::optional<size_t> first = start_of_operand(code, call);
    const std::optional<size_t> last = closing_bracket(code, call + 1);
    if (!first || !last)
        return LayoutNeed::unknown;
    TensorFunction function(survey, call);
    const size_t model = end_of_model(call, survey);
    if (function.is_contiguous(model))
        return LayoutNeed::as_today;

    const TensorUses result = function.uses_of(*first, *last);
    if (!result.hands_on && (!result.takes_pointer || result.reads_strides))
        return result.takes_view ? LayoutNeed::contiguous : LayoutNeed::as_today;
    TensorUses original;
    if (function.is_variable(model))
        original = function.uses_of_variable(code[model].text);
    if (original.reads_strides)
        return LayoutNeed::unknown;
    if (original.takes_pointer && !original.makes_contiguous)
        return LayoutNeed::as_today;
    if (!result.hands_on && function.has_only_pointers_to_contiguous())
        return LayoutNeed::contiguous;
    return LayoutNeed::unknown;
}

} // namespace cudacc
