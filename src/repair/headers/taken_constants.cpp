// The project declares a name that an installed header has since made a macro:
//     constexpr float M_PI_4f = 0.785398f;        glibc 2.35 turns the name into a number
// An #undef ahead of the name's first use gives it back to the project, with the project's own value.
//
// The macro may still replace a use without any error, if its header is read after the declaration. So the
// preprocessor must show that every use is left alone, also in the project's other sources.
#include "repair/headers/error_trial.h"
#include "repair/headers/macro_shield.h"
#include "repair/headers/project_headers.h"
#include "repair/proof/host_text.h"
#include "source/name_uses.h"
#include "tables/headers.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// It errs towards yes.
bool looks_declared(const SourceFile& file, size_t index) {
    const Token& token = file.tokens[index];
    if (index == 0 || !token.is_identifier() || token.in_directive)
        return false;
    const bool follows_type = file.tokens[index - 1].is_identifier() && file.text_at(index - 1) != "return";
    return (follows_type || is_one_of(file.text_at(index - 1), "*", "&", ">", ",", "{")) &&
           is_one_of(file.text_at(index + 1), "=", ";", ",", "[", "{", "}", "(", ")");
}

bool is_installed_macro(std::string_view name, const Preprocessed& text) {
    const Macro& macro = text.macro(name);
    return !macro.definitions.empty() && macro.own_file.empty();
}

// As it is written, or through a macro of the project's.
bool mentions_name(const OwnLine& line, std::string_view name, const Preprocessed& text) {
    if (is_in(name, line.written, &Token::text))
        return true;
    for (const std::string_view macro : text.own_macros_in(line.written))
        for (const std::string_view definition : text.macro(macro).definitions)
            if (is_in(name, tokenize(definition), &Token::text))
                return true;
    return false;
}

// The first line on which the macro's text stands in place of the name.
const OwnLine* use_taken_by_macro(std::string_view name, const Preprocessed& text) {
    if (!is_installed_macro(name, text))
        return nullptr;
    const std::vector<Token> body = tokenize(text.macro(name).definitions.back());
    const Token* value =
        find_first(body, [](const Token& token) { return token.kind != TokenKind::punctuation; });
    return find_first(text.lines, [&](const OwnLine& line) {
        // An assert that is switched off drops the name too.
        const bool is_dropped =
            value && value->kind == TokenKind::number && !is_in(value->text, line.tokens, &Token::text);
        return !is_in(name, line.tokens, &Token::text) && !is_dropped && mentions_name(line, name, text);
    });
}

std::optional<std::string> side_effect_of_undef(const std::string& name, const Preprocessed& before,
                                                const Preprocessed& after) {
    if (!std::ranges::equal(before.installed, after.installed, {}, &InstalledText::text,
                            &InstalledText::text))
        return "an installed header that is read later uses the macro";
    for (const OwnLine& line : after.lines)
        if (!before.has(line) && !mentions_name(line, name, after))
            return fmt::format("an #undef would also change the code at {}", line.place().text());
    if (const OwnLine* line = use_taken_by_macro(name, after))
        return fmt::format("the macro would still replace the name at {}", line->place().text());
    return std::nullopt;
}

// A source that reads the project's header before the library's compiles, and gets the library's value.
std::optional<std::string> silent_use_elsewhere(const std::string& name, const std::string& declaring_file,
                                                const TranslationUnit& unit,
                                                const CompileEvidence& evidence) {
    const CompileContext& context = evidence.context;
    if (declaring_file == unit.source())
        return std::nullopt;
    for (const std::string& path : code_around(unit, evidence)) {
        if (!is_c_family_source(path) || context.system.same_file(path, unit.source()) ||
            !contains(context.system.read_or_empty(path).bytes, name))
            continue;
        Compilation other = unit.compilation;
        other.source = context.system.relative_path(path, ".");
        other.edits.clear();
        const Preprocessed& text = host_text(other, context);
        const auto keeps_name = [&](const OwnLine& line) { return is_in(name, line.tokens, &Token::text); };
        const OwnLine* taken = use_taken_by_macro(name, text);
        if (taken && std::ranges::any_of(text.lines, keeps_name))
            return fmt::format("{} compiles, but gets the macro's value in place of yours",
                               taken->place().text());
    }
    return std::nullopt;
}

std::optional<std::string> obstacle_to_undef(const std::string& name, const ReplaceSpan& edit,
                                             const TranslationUnit& unit, const CompileEvidence& evidence) {
    if (const std::optional<Place> test = macro_test(unit, name))
        return fmt::format("{} asks whether the macro is defined", test->text());
    const Compilation edited = with_fixes(unit.compilation, {edit});
    for (const PreprocessorPass& pass : passes_of(edited, evidence.context)) {
        const PreprocessorRun& before = preprocess(unit.compilation, pass, evidence.context);
        const PreprocessorRun& after = preprocess(edited, pass, evidence.context);
        if (!before.is_whole || !after.is_whole)
            return fmt::format("the preprocessor cannot show all of {}", unit.source());
        if (std::optional<std::string> effect = side_effect_of_undef(name, before.text, after.text))
            return effect;
    }
    return silent_use_elsewhere(name, edit.place.file, unit, evidence);
}

std::optional<Finding> judge_taken_constant(const std::string& name, const Diagnostic& error,
                                            const CompileEvidence& evidence) {
    const CompileContext& context = evidence.context;
    const TranslationUnit* unit = evidence.unit_of(error);
    if (!unit || !unit->compilation.is_in_c_family() ||
        contains(join(unit->compilation.options), "-D" + name))
        return std::nullopt;
    const Preprocessed& text = host_text(unit->compilation, context);
    if (!is_installed_macro(name, text))
        return std::nullopt;
    const OwnLine* first =
        find_first(text.lines, [&](const OwnLine& line) { return mentions_name(line, name, text); });
    if (!first)
        return std::nullopt;
    const std::optional<ReplaceSpan> edit =
        lines_before(context.file(first->key.file), first->written[0], {"#undef " + name});
    if (!edit)
        return std::nullopt;

    // If the name is unknown without the macro, the line declared nothing.
    ErrorTrial trial(unit->compilation, evidence);
    if (!trial.mends({error}, {*edit}) || trial.still_objects_to(name))
        return std::nullopt;
    const std::string cause =
        fmt::format("{} declares {}, which an installed header now defines as a macro", error.place(), name);
    if (const std::optional<std::string> obstacle = obstacle_to_undef(name, *edit, *unit, evidence))
        return Finding{Verdict::refusal, Topic::macro_clash, cause, {*obstacle, "rename yours"}};
    return Finding{.verdict = Verdict::repair,
                   .topic = Topic::macro_clash,
                   .headline = fmt::format("undefined the macro {} at {}", name, edit->place.text()),
                   .reasons = {cause},
                   .plan = {.fixes = {*edit}, .only_source = unit->source()},
                   // The errors that follow a broken declaration say nothing.
                   .errors = evidence.all_errors()};
}

// A name that has become a number gives an error of syntax.
bool is_syntax_error(const Diagnostic& error) {
    return contains(error.message, "expected") || contains(error.message, "macro") ||
           contains(error.message, "invalid");
}

} // namespace

Findings undefine_taken_names(const CompileEvidence& evidence) {
    Findings findings;
    Strings tried;
    for (const Diagnostic& error : evidence.errors) {
        if (error.file.empty() || !is_syntax_error(error) || !evidence.is_project_file(error.file))
            continue;
        const SourceFile& file = evidence.context.file(error.file);
        for (size_t i = 0; i < file.tokens.size(); i++) {
            if (file.tokens[i].line != error.line || !looks_declared(file, i))
                continue;
            const std::string name(file.tokens[i].text);
            if (matches_any(header_tables().never_undefined, name) || is_in(name, tried))
                continue;
            tried.push_back(name);
            if (const std::optional<Finding> finding = judge_taken_constant(name, error, evidence))
                findings.push_back(*finding);
        }
    }
    return findings;
}

} // namespace cudacc
