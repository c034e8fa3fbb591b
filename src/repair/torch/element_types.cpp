// Code whose result has changed with the type of a tensor's elements, and that no edit mends:
//     index / width        truncated, and now gives floats. If the source does not show its age, the check
//                          in old_torch.h would be sure to throw.
//     (a > 0) + (b > 0)    counted in bytes, and is now a logical or
//     1 - (a > 0)          throws, as does a read of that result as bytes
// A tensor's type is known only at run time, where all of these throw (checked_arithmetic.h). This tells at
// once of those that are sure to. It follows the variables whose making shows their type, and errs towards
// silence.
#include "repair/torch/old_results.h"
#include "source/brackets.h"
#include "tables/torch.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// What an expression is known to be.
enum class Elements { maybe_no_tensor, any, integers, comparison };

TokenRun without_parentheses(TokenRun run) {
    while (run.size() > 2 && run[0].text == "(" && closing_bracket(run, 0) == run.size() - 1)
        run = run.subspan(1, run.size() - 2);
    return run;
}

bool names_integer_type(TokenRun arguments) {
    return std::ranges::any_of(
        arguments, [](const Token& token) { return is_in(token.text, torch_tables().integer_types); });
}

bool continues_operand(const Token& token) {
    return may_name_type(token) || token.kind == TokenKind::number || is_one_of(token.text, ".", "->", "::");
}

class ElementReview {
public:
    ElementReview(const TorchSurvey& survey, TorchAge age, TorchEdits& edits)
        : m_survey(survey), m_code(survey.code()), m_age(age), m_edits(edits) {}

    void run() {
        for (size_t i = 1; i + 1 < m_code.size(); i++) {
            finish_assignment(i);
            note_variable(i);
            refuse_what_throws(i);
            refuse_other_result(i);
        }
    }

private:
    std::string_view text(size_t position) const { return m_survey.text_at(position); }

    Elements of_call(TokenRun call) const {
        const std::optional<size_t> opening = opening_bracket(call, call.size() - 1);
        if (!opening || *opening < 3)
            return Elements::maybe_no_tensor;
        const TokenRun arguments = call.subspan(*opening);
        if (spelling_of(call.first(*opening)) == "std::get<1>")
            return of_second_result(without_parentheses(arguments));

        const std::string_view name = call[*opening - 1].text;
        const bool is_function = *opening == 3 && is_torch_namespace(call[0].text) && call[1].text == "::";
        Elements object = Elements::maybe_no_tensor;
        if (call[*opening - 2].text == ".")
            object = of(call.first(*opening - 2));
        if (!is_function && object == Elements::maybe_no_tensor)
            return object;

        const TorchTables& tables = torch_tables();
        if (is_in(name, tables.comparisons))
            return Elements::comparison;
        if (is_in(name, tables.index_makers))
            return Elements::integers;
        if (is_in(name, tables.type_keepers))
            return object;
        if (!is_in(name, tables.factories) && !is_one_of(name, "to", "toType") && !name.ends_with("_like"))
            return Elements::maybe_no_tensor;
        return names_integer_type(arguments) ? Elements::integers : Elements::any;
    }

    // The indexes that come with the values of x.max(1).
    Elements of_second_result(TokenRun call) const {
        const std::optional<size_t> opening = opening_bracket(call, call.size() - 1);
        if (!opening || *opening < 3 || !is_in(call[*opening - 1].text, torch_tables().pair_makers))
            return Elements::maybe_no_tensor;
        const TokenRun owner = call.first(*opening - 2);
        if (is_torch_namespace(owner[0].text) || of(owner) != Elements::maybe_no_tensor)
            return Elements::integers;
        return Elements::maybe_no_tensor;
    }

    Elements of(TokenRun expression) const {
        expression = without_parentheses(expression);
        if (expression.empty())
            return Elements::maybe_no_tensor;
        if (expression.size() == 1) {
            const auto variable = m_variables.find(expression[0].text);
            return variable == m_variables.end() ? Elements::maybe_no_tensor : variable->second;
        }
        int depth = 0;
        for (size_t i = 0; i < expression.size(); i++) {
            depth += depth_change(expression[i]);
            const bool is_shift = i + 1 < expression.size() && expression[i + 1].text == expression[i].text;
            if (depth == 0 && !is_shift && is_comparison_sign(expression[i].text) &&
                of(expression.first(i)) != Elements::maybe_no_tensor)
                return Elements::comparison;
        }
        return expression.back().text == ")" ? of_call(expression) : Elements::maybe_no_tensor;
    }

    // The operand that ends before that position. Empty if it is only a factor of a product.
    TokenRun operand_before(size_t position) const {
        size_t start = position;
        while (start > 0) {
            const std::string_view next = text(start);
            const bool takes_more = start == position || is_one_of(next, ".", "->", "::", "(");
            if (text(start - 1) == ")" && takes_more)
                start = opening_bracket(m_code, start - 1).value_or(0);
            else if (continues_operand(m_code[start - 1]))
                start--;
            else if (start >= 6 && spelling_of(m_code.subspan(start - 6, 6)) == "std::get<1>")
                start -= 6;
            else
                break;
        }
        if (is_one_of(text(start - 1), "*", "/") && text(position) != ".")
            return {};
        return m_code.subspan(start, position - start);
    }

    TokenRun operand_behind(size_t position) const {
        // As in +=.
        if (text(position + 1) == "=")
            position++;
        size_t end = position + 1;
        while (end < m_code.size() && (text(end) == "(" || continues_operand(m_code[end])))
            end = closing_bracket(m_code, end).value_or(end) + 1;
        if (is_one_of(text(end), "*", "/"))
            return {};
        return m_code.subspan(position + 1, end - position - 1);
    }

    // The latest declaration or assignment of a name counts.
    void note_variable(size_t name) {
        if (!m_code[name].is_identifier() || is_one_of(text(name - 1), ".", "->", "::"))
            return;
        size_t type = name - 1;
        while (type > 0 && is_one_of(text(type), "&", "const"))
            type--;
        const bool is_declared = may_name_type(m_code[type]);
        if (!is_declared && text(name + 1) != "=")
            return;
        if (text(name + 1) == "=" && (!is_declared || is_one_of(text(type), "auto", "Tensor"))) {
            const size_t end = end_of_expression(m_code, name + 2);
            const Elements elements = of(m_code.subspan(name + 2, end - name - 2));
            // The value may read the variable.
            m_pending = {end, text(name), elements};
            if (text(type) == "Tensor" || (!is_declared && m_variables.contains(text(name))))
                m_pending.elements = std::max(elements, Elements::any);
        } else if (text(type) == "Tensor") {
            m_variables[text(name)] = Elements::any;
        } else if (is_declared) {
            m_variables.erase(text(name));
        }
    }

    void finish_assignment(size_t position) {
        if (position != m_pending.end)
            return;
        if (m_pending.elements == Elements::maybe_no_tensor)
            m_variables.erase(m_pending.name);
        else
            m_variables[m_pending.name] = m_pending.elements;
    }

    bool is_comparison(TokenRun operand) const { return of(operand) == Elements::comparison; }

    void refuse_comparison(size_t position, const char* outcome) {
        m_edits.refuse(m_survey.place_at(position),
                       fmt::format("PyTorch's comparisons give bool now, not bytes, so {}", outcome),
                       "add .to(at::kByte) to the result of the comparison");
    }

    void refuse_what_throws(size_t position) {
        if (text(position) == "-" &&
            (is_comparison(operand_before(position)) || is_comparison(operand_behind(position))))
            refuse_comparison(position, "this subtraction would throw");
        const bool reads_bytes =
            text(position) == "." && text(position + 2) == "<" &&
            (is_one_of(text(position + 1), "data", "data_ptr") || contains(text(position + 1), "accessor")) &&
            (text(position + 3) == "uint8_t" || text(position + 4) == "char" ||
             text(position + 5) == "uint8_t");
        if (reads_bytes && is_comparison(operand_before(position)))
            refuse_comparison(position, "this read would throw");
    }

    bool divides_integers(size_t position) const {
        TokenRun dividend;
        TokenRun divisor;
        if (text(position) == "/") {
            dividend = operand_before(position);
            divisor = operand_behind(position);
        } else if (is_one_of(text(position), "div", "div_") && text(position - 1) == ".") {
            dividend = operand_before(position - 1);
            divisor = without_parentheses(operand_behind(position));
        }
        // A second argument says how to round.
        return of(dividend) == Elements::integers && of(divisor) != Elements::any &&
               !is_in(TokenKind::string, divisor, &Token::kind) &&
               !matches("*([0-9]).*([0-9fF])", spelling_of(divisor));
    }

    void refuse_other_result(size_t position) {
        if (m_age < TorchAge::since_1_2 && text(position) == "+" && is_comparison(operand_before(position)) &&
            is_comparison(operand_behind(position)))
            refuse_comparison(position, "this sum would stop at 1");
        if (is_one_of(m_age, TorchAge::unknown, TorchAge::since_1_2) && divides_integers(position))
            m_edits.refuse(m_survey.place_at(position),
                           "early PyTorch truncated a quotient of integer tensors, and today's gives floats",
                           "write at::div(a, b, \"trunc\"), or a.to(at::kFloat) / b");
    }

    struct Assignment {
        size_t end = 0;
        std::string_view name;
        Elements elements = Elements::maybe_no_tensor;
    };

    const TorchSurvey& m_survey;
    TokenRun m_code;
    TorchAge m_age;
    TorchEdits& m_edits;
    // Only tensors.
    std::map<std::string_view, Elements> m_variables;
    Assignment m_pending;
};

} // namespace

void refuse_changed_types(const TorchSurvey& survey, TorchAge age, TorchEdits& edits) {
    ElementReview(survey, age, edits).run();
}

} // namespace cudacc
