// Old compilers took `template <> static bool parse(Range*)`. A specialization has the linkage of its
// template, so where that is static too, the keyword is redundant and is deleted.
//
// With any other template, the function would become visible to other sources, and replace their instances.
#include "repair/proof/preprocessing.h"

namespace cudacc {
namespace {

bool is_about_storage_class(const Diagnostic& error) {
    return contains(error.message, "specialization") && contains(error.message, "storage class");
}

// What stands between `template` and the parameters of a function.
struct TemplateHead {
    std::string_view name;
    bool is_specialization = false;
    // The index of the word.
    std::optional<size_t> static_word = {};
    // Of the parenthesis behind the name.
    size_t end = 0;
};

// Nothing if no function template starts at that index.
std::optional<TemplateHead> template_head_at(std::span<const Token> tokens, size_t start) {
    if (start + 2 >= tokens.size() || tokens[start].text != "template" || tokens[start + 1].text != "<")
        return std::nullopt;
    TemplateHead head{.name = "", .is_specialization = tokens[start + 2].text == ">"};
    int angles = 0;
    int parentheses = 0;
    for (size_t i = start + 1; i < tokens.size() && !is_one_of(tokens[i].text, ";", "{"); i++) {
        const std::string_view text = tokens[i].text;
        const bool is_outermost = angles == 0 && parentheses == 0;
        if (is_outermost && text == "(" && !head.name.starts_with("__") && head.name != "decltype") {
            head.end = i;
            return head;
        }
        if (is_outermost && text == "static")
            head.static_word = i;
        if (is_outermost && tokens[i].is_identifier())
            head.name = text;
        parentheses += (text == "(") - (text == ")");
        if (parentheses == 0)
            angles += (text == "<") - (text == ">");
    }
    return std::nullopt;
}

// Whether the project has templates of that name, all of them static, and no installed header has one.
bool has_only_static_templates(const Preprocessed& run, std::string_view name) {
    const OwnCode code = run.own_code();
    bool has_one = false;
    for (size_t i = 0; i < code.tokens.size(); i++) {
        const std::optional<TemplateHead> head = template_head_at(code.tokens, i);
        if (!head || head->is_specialization || head->name != name)
            continue;
        if (!head->static_word)
            return false;
        has_one = true;
    }
    const auto declares_it = [&](const InstalledText& piece) {
        return contains(piece.text, name) && is_in(name, tokenize(piece.text), &Token::text);
    };
    return has_one && std::ranges::none_of(run.installed, declares_it);
}

bool is_static_in_every_pass(std::string_view name, const Compilation& compilation,
                             const CompileContext& context) {
    return std::ranges::all_of(passes_of(compilation, context), [&](const PreprocessorPass& pass) {
        const PreprocessorRun& run = preprocess(compilation, pass, context);
        return run.is_whole && has_only_static_templates(run.text, name);
    });
}

std::optional<TemplateHead> static_specialization_on(int line, const SourceFile& file) {
    for (size_t i = 0; i < file.tokens.size() && file.tokens[i].line <= line; i++) {
        const std::optional<TemplateHead> head = template_head_at(file.tokens, i);
        if (head && head->is_specialization && head->static_word && file.tokens[head->end].line >= line &&
            !file.tokens[i].in_directive)
            return head;
    }
    return std::nullopt;
}

ReplaceSpan deletion_of_word(const SourceFile& file, size_t index) {
    Place place = file.place_of(file.tokens[index]);
    if (file.contents.bytes.substr(place.span.offset + place.span.length).starts_with(' '))
        place.span.length++;
    return {place, std::string(file.contents.bytes.substr(place.span.offset, place.span.length)), ""};
}

} // namespace

Findings drop_static_from_specializations(const CompileEvidence& evidence) {
    Findings findings;
    for (const Diagnostic& error : filtered(evidence.errors, is_about_storage_class)) {
        const TranslationUnit* unit = evidence.unit_of(error);
        if (!unit || !evidence.is_project_file(error.file))
            continue;
        const SourceFile& file = evidence.context.file(error.file);
        const std::optional<TemplateHead> head = static_specialization_on(error.line, file);
        if (!head || !head->static_word)
            continue;
        if (!is_static_in_every_pass(head->name, unit->compilation, evidence.context)) {
            findings.push_back(
                {Verdict::refusal,
                 Topic::language_standard,
                 fmt::format("{}: a specialization of {} cannot be static", error.place(), head->name),
                 {"delete static; if the template is not static, other sources then get this function "
                  "too"}});
            continue;
        }
        findings.push_back(
            {.verdict = Verdict::repair,
             .topic = Topic::language_standard,
             .headline =
                 fmt::format("deleted static from the specialization of {} at {}", head->name, error.place()),
             .reasons = {"that keyword is no longer allowed there, and its template is static already"},
             .plan = {.fixes = {deletion_of_word(file, *head->static_word)}, .only_source = unit->source()},
             .errors = {error.number}});
    }
    return findings;
}

} // namespace cudacc
