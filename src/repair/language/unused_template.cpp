// Old compilers looked up the names in a template only when it was instantiated, so one that nothing uses may
// call a function that does not exist. Today's reject that, and nvcc's front end has no option to let it
// pass.
//
// The function's body is replaced with an assertion that fails in every instance. A source that compiles then
// has no use for that body.
#include "repair/headers/error_trial.h"
#include "repair/language/trial_errors.h"
#include "source/brackets.h"

namespace cudacc {
namespace {

constexpr std::string_view k_instance_message = "this template uses an undeclared name";

// The braces that are open at that token, outermost first.
std::vector<size_t> braces_around(const SourceFile& file, size_t index) {
    std::vector<size_t> open;
    for (size_t i = 0; i < index; i++) {
        if (file.tokens[i].in_directive)
            continue;
        if (file.text_at(i) == "{")
            open.push_back(i);
        else if (file.text_at(i) == "}" && !open.empty())
            open.pop_back();
    }
    return open;
}

// A condition that is false, which the compiler sees only in an instance. It is made from the first parameter
// of the template to which the brace belongs.
std::optional<std::string> false_in_instances(const SourceFile& file, size_t brace) {
    size_t i = brace;
    while (i > 0 && !is_one_of(file.text_at(i - 1), ";", "{", "}") && file.text_at(i) != "template")
        i--;
    if (file.text_at(i) != "template" || file.text_at(i + 1) != "<")
        return std::nullopt;
    const size_t first = i + 2;
    size_t end = first;
    while (end < brace && file.tokens[end].is_identifier())
        end++;
    if (end < first + 2 || !is_one_of(file.text_at(end), ",", ">", "="))
        return std::nullopt;
    if (is_one_of(file.text_at(first), "class", "typename"))
        return fmt::format("sizeof({}*) == 0", file.text_at(end - 1));
    return fmt::format("{0} != {0}", file.text_at(end - 1));
}

std::optional<ReplaceSpan> assertion_for_body(const SourceFile& file, size_t opening,
                                              const std::string& condition) {
    const std::optional<size_t> closing = closing_bracket(file.tokens, opening);
    if (!closing)
        return std::nullopt;
    // A directive would also reach the code below.
    for (size_t i = opening; i < *closing; i++)
        if (file.tokens[i].starts_directive && file.text_at(i + 2) != "unroll")
            return std::nullopt;
    Place place = file.place_of(file.tokens[opening]);
    place.span.length = file.tokens[*closing].offset - place.span.offset;
    const std::string body(file.contents.bytes.substr(place.span.offset, place.span.length));
    const std::string newlines(static_cast<size_t>(std::ranges::count(body, '\n')), '\n');
    return ReplaceSpan{
        place, body,
        fmt::format("{{ static_assert({}, \"{}\"); {}", condition, k_instance_message, newlines)};
}

// Nothing unless the unknown name stands in the body of a function template, or of a class template's member.
std::optional<ReplaceSpan> edit_of_template(const Diagnostic& error, const CompileEvidence& evidence) {
    if (error.unknown_name.empty() || !evidence.is_project_file(error.file))
        return std::nullopt;
    const SourceFile& file = evidence.context.file(error.file);
    const Token* name = find_first(file.tokens, [&](const Token& token) {
        return token.line == error.line && token.text == error.unknown_name;
    });
    if (!name)
        return std::nullopt;
    std::optional<std::string> condition;
    for (const size_t brace : braces_around(file, static_cast<size_t>(name - file.tokens.data()))) {
        if (std::optional<std::string> inner = false_in_instances(file, brace))
            condition = std::move(inner);
        if (!is_one_of(file.text_at(brace - 1), ")", "const", "noexcept"))
            continue;
        if (!condition)
            return std::nullopt;
        return assertion_for_body(file, brace, *condition);
    }
    return std::nullopt;
}

} // namespace

Findings set_aside_unused_templates(const CompileEvidence& evidence) {
    // While there are other errors, their repair may yet declare the name.
    if (evidence.errors.empty() || has_claimed_errors(evidence))
        return {};
    std::vector<ReplaceSpan> edits;
    for (const Diagnostic& error : evidence.errors) {
        const std::optional<ReplaceSpan> edit = edit_of_template(error, evidence);
        if (!edit)
            return {};
        add_once(edits, *edit);
    }
    const Diagnostic& error = evidence.errors[0];
    const TranslationUnit* unit = evidence.unit_of(error);
    if (!unit)
        return {};
    const CompileContext& context = evidence.context;
    const auto is_instance = [&](const Diagnostic& other) {
        return std::ranges::any_of(edits, [&](const ReplaceSpan& edit) {
            return other.line == edit.place.line && context.system.same_file(other.file, edit.place.file);
        });
    };
    if (std::ranges::any_of(
            errors_of_trial(with_spans(unit->compilation, edits, context.system), {}, context), is_instance))
        return {};

    const std::string places =
        some_of(mapped(edits, [](const ReplaceSpan& edit) { return edit.place.text(); }));
    return {{.verdict = Verdict::repair,
             .topic = Topic::template_body,
             .headline = "left out the body of the template at " + places,
             .reasons = {fmt::format("it uses {}, which is not declared, and {} never instantiates it",
                                     error.unknown_name, unit->source())},
             .lasting = Advice{fmt::format("correct the template at {}, or remove it", places), true},
             .plan = {.fixes = Fixes(edits.begin(), edits.end()), .only_source = unit->source()},
             .errors = evidence.all_errors()}};
}

} // namespace cudacc
