// A quotient of integer tensors was truncated until PyTorch 1.5, and is a float now. A tensor's type is known
// only at run time, so each division of tensors goes through old_torch.h.
//
// That header leaves other types alone, so the tokens may guess which `/` has a tensor beside it. The
// object's symbols then show whether they have missed one (whole_extension.cpp). A trial compile shows where,
// if the quotient is to be truncated. What is left throws on integers (checked_arithmetic.h).
#include "repair/language/trial_errors.h"
#include "repair/torch/old_results.h"
#include "source/brackets.h"
#include "tables/torch.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

void describe_quotient(const WrittenToken& division, TorchAge age, TorchEdits& edits) {
    const bool is_old = age == TorchAge::before_1_5;
    edits.describe(is_old ? "kept the truncating division of integer tensors"
                          : "made a division of integer tensors throw",
                   division.place(),
                   "early PyTorch truncated a quotient of integer tensors, and today's gives floats");
}

bool seems_tensor(TokenRun code, size_t first, size_t end);

bool seems_tensor_variable(TokenRun code, size_t name) {
    const std::optional<Declarator> declarator = nearest_declarator(code, name, code[name].text);
    if (!declarator)
        return false;
    const size_t value = declarator->name + 2;
    if (declarator->type != "auto")
        return declarator->type == "Tensor";
    const size_t end = end_of_expression(code, value);
    return end < name && code[value - 1].text == "=" && seems_tensor(code, value, end);
}

// Whether one of the expression's operands starts at a tensor, and does not end as its size or the like.
bool seems_tensor(TokenRun code, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        if (!code[i].is_identifier())
            continue;
        size_t name = i;
        while (name + 2 < end && code[name + 1].text == "::")
            name += 2;
        const MemberChain chain = chain_behind(code, name);
        const bool ends_as_other = std::ranges::any_of(chain.members, [](std::string_view member) {
            return matches_any(torch_tables().describers, member) || member.starts_with("stride") ||
                   is_in(member, torch_tables().pointer_getters);
        });
        if (!ends_as_other && name == i && seems_tensor_variable(code, name))
            return true;
        if (!ends_as_other && name == i + 2 && is_one_of(code[i].text, "at", "torch") &&
            (is_in(code[name].text, torch_tables().factories) || code[name].text.ends_with("_like")))
            return true;
        i = chain.end - 1;
    }
    return false;
}

bool seems_to_divide_tensors(TokenRun code, size_t slash) {
    size_t first = start_of_operand(code, slash - 1).value_or(slash);
    while (first > 1 && is_one_of(code[first - 1].text, "*", "/"))
        first = start_of_operand(code, first - 2).value_or(first - 1);
    const size_t divisor_end = closing_bracket(code, slash + 1).value_or(slash + 1) + 1;
    return seems_tensor(code, first, slash) ||
           seems_tensor(code, slash + 1, std::min(divisor_end, code.size()));
}

void keep_quotient_of_assignment(const WrittenToken& slash, ResultEditor& editor) {
    const TokenRun tokens = slash.file->tokens;
    const size_t first = slash.index + 2;
    const size_t end = end_of_expression(tokens, first);
    if (end > first)
        editor.wrap(*slash.file, tokens.subspan(first, end - first),
                    use_rules_for(editor.age, slash, editor.edits) + "::divisor(", ")");
    describe_quotient(slash, editor.age, editor.edits);
}

void keep_quotient_of_call(const WrittenToken& call, ResultEditor& editor) {
    const SourceFile& file = *call.file;
    const std::optional<std::vector<TokenRun>> arguments = arguments_behind(file, call.index + 1);
    // A further argument says how to round.
    if (!editor.calls_torch(call) || !arguments || arguments->size() != (is_member(call) ? 1 : 2))
        return;
    const std::string function =
        fmt::format("{}::{}", use_rules_for(editor.age, call, editor.edits), call.text());
    describe_quotient(call, editor.age, editor.edits);
    if (!is_member(call)) {
        editor.edits.replace(file, with_qualifiers(call), function);
        return;
    }
    const std::optional<size_t> first = start_of_operand(file.tokens, call.index - 2);
    if (!first) {
        editor.edits.refuse(call.place(), "a quotient of integer tensors is no longer truncated",
                            "write at::div(a, b, \"trunc\") for integers, or at::true_divide(a, b)");
        return;
    }
    const size_t closing = index_in(file, arguments->back().back()) + 1;
    editor.wrap(file, WrittenToken{&file, *first}.run(closing + 1 - *first),
                function + (call.text(-1) == "->" ? "(*" : "("), "");
    editor.edits.replace(file, call.moved(-1).run(3), ", ");
}

} // namespace

bool may_divide(const WrittenToken& written) {
    // A macro's text may be meant for an #if, where a marker would be an error.
    if (written.text() == "/")
        return !written.token().in_directive && written.text(-1) != "operator";
    // A plain div() is C's.
    return is_one_of(written.text(), "div", "div_") && written.text(1) == "(" &&
           (is_member(written) || written.text(-1) == "::");
}

void keep_quotient(const WrittenToken& division, ResultEditor& editor) {
    // On integers these throw by themselves.
    const bool is_in_place = division.text() == "div_" || division.text(1) == "=";
    if (is_in_place && !editor.is_old())
        return;
    if (division.text() != "/") {
        keep_quotient_of_call(division, editor);
        return;
    }
    if (std::ranges::none_of(editor.survey.landings(division), [&](size_t position) {
            return seems_to_divide_tensors(editor.survey.code(), position);
        }))
        return;
    if (is_in_place)
        keep_quotient_of_assignment(division, editor);
    else
        keep_quotient_of_operator(division, editor.age, editor.edits);
}

void keep_quotient_of_operator(const WrittenToken& slash, TorchAge age, TorchEdits& edits) {
    edits.replace(*slash.file, slash.run(), fmt::format("/ {}() /", use_rules_for(age, slash, edits)));
    describe_quotient(slash, age, edits);
}

std::vector<WrittenToken> tensor_divisions_among(const std::vector<WrittenToken>& slashes,
                                                 const Compilation& compilation,
                                                 const CompileContext& context) {
    if (slashes.empty())
        return {};
    std::vector<ReplaceSpan> probes;
    std::string reports;
    for (size_t i = 0; i < slashes.size(); i++) {
        probes.push_back({slashes[i].place(), "/", fmt::format("/ ::cudacc::Probe<{}>() /", i)});
        reports += fmt::format("CUDACC_PROBE_REPORT({})\n", i);
    }
    const std::string reports_header = context.scratch + "/probe_reports.h";
    context.system.write_file(reports_header, reports);
    Compilation probed = with_spans(compilation, probes, context.system);
    append(probed.options,
           {"-include", Header::shipped("torch/division_probe.h").name, "-include", reports_header});

    static const Regex report("cudacc::TensorDivision<([0-9]+),");
    std::set<size_t> numbers;
    for (const Diagnostic& error : errors_of_trial(probed, {}, context))
        if (const auto groups = report.search(error.message))
            numbers.insert(static_cast<size_t>(leading_number((*groups)[1])));
    return mapped(numbers, [&](size_t number) { return slashes.at(number); });
}

} // namespace cudacc
