// The project defines a function, a variable or a type whose name an installed header now declares too:
// gettid, y1, exp10, half, clamp. The project's name is changed throughout the source and its headers.
//
// That keeps the meaning if every use meant the project's, and nothing outside the unit needs the old name.
// A variable or a type cannot share its name, so all uses were its own. A function may have been one overload
// among the library's, and then each call must be shown to fit it exactly.
#include "repair/headers/error_trial.h"
#include "repair/headers/forgotten_names.h"
#include "repair/headers/library_headers.h"
#include "repair/proof/host_text.h"
#include "source/brackets.h"
#include "source/name_uses.h"
#include "source/top_level_names.h"
#include "tables/headers.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

bool is_about_two_declarations(const Diagnostic& error) {
    static const Regex wording(
        "redecl|redefin|conflicting|conflicts with target|declaration is incompatible|already been|ambigu|"
        "cannot overload|cannot be overloaded|follows non-static|and later 'static'|"
        "exception specifi|more than one instance|language linkage|linkage specification");
    return !error.file.empty() && wording.search(error.message);
}

struct OwnDefinition {
    Place place;
    bool is_function = false;
    // Other objects can refer to it by name.
    bool is_exported = false;
    bool is_declared_in_header = false;
};

bool has_function_body(const SourceFile& file, size_t parenthesis) {
    size_t index = closing_bracket(file.tokens, parenthesis).value_or(file.tokens.size());
    while (index < file.tokens.size() && !is_one_of(file.text_at(index), "{", ";"))
        index++;
    return file.text_at(index) == "{";
}

std::vector<std::string_view> words_before_name(const SourceFile& file, size_t index) {
    // In `typedef struct { ... } name;`, only the brace is seen.
    if (file.text_at(index - 1) == "}")
        return {"struct"};
    std::vector<std::string_view> words;
    while (index > 0 && !file.tokens[index - 1].in_directive &&
           !is_one_of(file.text_at(index - 1), ";", "{", "}"))
        words.push_back(file.text_at(--index));
    return words;
}

bool is_private_to_object(const std::vector<std::string_view>& words) {
    const auto keeps_it_private = [](std::string_view word) {
        return is_one_of(word, "static", "typedef", "using", "inline", "__inline__", "__forceinline__",
                         "template", "constexpr");
    };
    const bool names_type = !words.empty() && is_one_of(words[0], "struct", "class", "union", "enum");
    return names_type || std::ranges::any_of(words, keeps_it_private);
}

// A declaration alone may be a faulty one of the library's function.
std::optional<OwnDefinition> own_definition_of(const std::string& name, const TranslationUnit& unit) {
    std::optional<Place> defined;
    OwnDefinition found;
    for (const SourceFile& file : unit.own_files) {
        for (const TopLevelName& declared : top_level_names(file, name)) {
            if (declared.macro_body)
                return std::nullopt;
            const auto token = std::ranges::find(file.tokens, declared.place.span, &Token::span);
            const auto index = static_cast<size_t>(token - file.tokens.begin());
            const std::vector<std::string_view> words = words_before_name(file, index);
            const bool is_function = file.text_at(index + 1) == "(";
            found.is_function |= is_function;
            found.is_declared_in_header |= file.path != unit.source();
            if (is_function ? !has_function_body(file, index + 1) : is_in("extern", words))
                continue;
            found.is_exported |= !is_private_to_object(words);
            defined = defined.value_or(declared.place);
        }
    }
    if (!defined)
        return std::nullopt;
    found.place = *defined;
    return found;
}

size_t count_in_installed_text(const std::string& name, const Preprocessed& text) {
    size_t count = 0;
    for (const InstalledText& piece : text.installed)
        if (contains(piece.text, name))
            for (const Token& token : tokenize(piece.text))
                count += token.text == name && !token.in_directive;
    return count;
}

bool is_qualified_as_library(std::span<const Token> tokens, size_t index) {
    return index >= 2 && tokens[index - 1].text == "::" &&
           is_one_of(tokens[index - 2].text, "std", "thrust", "cub", "cuda");
}

class Renaming {
public:
    Renaming(const std::string& name, const OwnDefinition& definition, const TranslationUnit& unit,
             const CompileEvidence& evidence)
        : m_name(name), m_new_name("my_" + name),
          m_in_std(header_declaring("std::" + name, nullptr, evidence.context)), m_definition(definition),
          m_unit(unit), m_evidence(evidence) {
        for (const SourceFile& file : unit.own_files)
            for (size_t i = 0; i < file.tokens.size(); i++)
                if (file.tokens[i].text == name && !is_qualified_as_library(file.tokens, i))
                    m_edits.emplace_back(ReplaceSpan{file.place_of(file.tokens[i]), name, m_new_name});
    }

    std::optional<Finding> judge(const Diagnostic& error) const {
        const Preprocessed& text = host_text(m_unit.compilation, m_evidence.context);
        const size_t installed_uses = count_in_installed_text(m_name, text);
        if (installed_uses == 0 || !text.macro(m_name).definitions.empty())
            return std::nullopt;
        ErrorTrial trial(m_unit.compilation, m_evidence);
        if (!trial.mends({error}, m_edits))
            return std::nullopt;

        std::optional<std::string> obstacle = obstacle_in_unit();
        if (!obstacle && trial.still_objects_to(m_new_name))
            obstacle = "some uses of the name mean the header's";
        if (!obstacle && m_definition.is_exported)
            obstacle = user_outside_unit();
        if (!obstacle && may_be_one_of_overloads(installed_uses) && !all_calls_fit_exactly(trial))
            obstacle =
                "a call does not fit your function exactly, so it may be meant for one of the header's";

        const std::string cause = fmt::format("{} defines {}, which an installed header now declares too",
                                              m_definition.place.text(), m_name);
        if (obstacle)
            return Finding{
                Verdict::refusal, Topic::macro_clash, cause, {*obstacle, "rename yours, or delete it"}};
        Finding repair{.verdict = Verdict::repair,
                       .topic = Topic::macro_clash,
                       .headline = fmt::format("renamed the project's {} to {}", m_name, m_new_name),
                       .reasons = {cause},
                       .plan = {.fixes = m_edits, .only_source = m_unit.source()},
                       .errors = m_evidence.all_errors()};
        repair.lasting = mapped(repair.plan.all<ReplaceSpan>(), [](const ReplaceSpan& edit) {
            return SourceEdit(RenameAt{edit.place, edit.old_text, edit.new_text});
        });
        return repair;
    }

private:
    std::optional<std::string> obstacle_in_unit() const {
        if (!m_unit.is_complete || !uses_of(m_unit, {m_new_name}).empty())
            return fmt::format("the name {} may not be free", m_new_name);
        if (m_in_std && is_stream_name(*m_in_std))
            return fmt::format("std::{} would compile in the same places", m_name);
        // Those once took and gave the bits as an unsigned short. Today that would be converted as a number.
        if (m_name.starts_with("half") && !uses_of(m_unit, {"__*2half*", "__half2*"}).empty())
            return "the source calls the toolkit's conversions, which now work on the toolkit's type";
        if (may_be_pasted_or_quoted(m_unit, m_name))
            return "a macro may paste or quote the name";
        const std::string quoted = fmt::format("\"{}\"", m_name);
        for (const SourceFile& file : m_unit.own_files)
            for (const Token& token : file.tokens)
                if (token.text == quoted)
                    return fmt::format("{} has the name as a string", file.place_of(token).text());

        const Compilation renamed = with_fixes(m_unit.compilation, m_edits);
        for (const PreprocessorPass& pass : passes_of(renamed, m_evidence.context)) {
            const PreprocessorRun& run = preprocess(renamed, pass, m_evidence.context);
            if (!run.is_whole)
                return fmt::format("the preprocessor cannot show all of {}", m_unit.source());
            for (const OwnLine& line : run.text.lines)
                for (size_t i = 0; i < line.tokens.size(); i++)
                    if (line.tokens[i].text == m_name && !is_qualified_as_library(line.tokens, i))
                        return fmt::format("a macro makes the name at {}", line.place().text());
        }
        return std::nullopt;
    }

    // Such a file would link, and reach the library's symbol.
    std::optional<std::string> user_outside_unit() const {
        System& system = m_evidence.context.system;
        const ForgottenNames project(m_unit, m_evidence);
        for (const std::string& path : project.files_mentioning(m_name)) {
            const SourceFile& file = m_evidence.context.file(path);
            const bool may_see_it = m_definition.is_function || m_definition.is_declared_in_header ||
                                    !top_level_names(file, m_name).empty() ||
                                    is_in("extern", file.tokens, &Token::text);
            if (may_see_it && is_in(m_name, file.tokens, &Token::text))
                return fmt::format("{} may use it under that name", system.relative_path(path, "."));
        }
        return std::nullopt;
    }

    // No old call can have gone to a function that came after C++11.
    bool may_be_one_of_overloads(size_t installed_uses) const {

        return m_definition.is_function && m_unit.compilation.kind() != InputKind::c && installed_uses > 1 &&
               !(m_in_std && m_in_std->year > 2011);
    }

    // A deleted template takes every call that needs a conversion.
    bool all_calls_fit_exactly(const ErrorTrial& renamed) const {
        const std::string header = m_evidence.context.scratch + "/exact-calls.h";
        m_evidence.context.system.write_file(
            header,
            fmt::format("template <class... Arguments> void {}(Arguments...) = delete;\n", m_new_name));
        return renamed.compiles_with({ForceHeader{{header}}});
    }

    std::string m_name;
    std::string m_new_name;
    std::optional<DeclaringHeader> m_in_std;
    OwnDefinition m_definition;
    const TranslationUnit& m_unit;
    const CompileEvidence& m_evidence;
    Fixes m_edits;
};

// nvcc does not always say which name it means, and an installed header may declare it through a macro.
Strings names_in_conflict(const Diagnostic& error, const CompileContext& context) {
    Strings names;
    for (const Token& token : context.file(error.file).tokens)
        if (token.line == error.line && token.is_identifier())
            add_once(names, std::string(token.text));
    const std::string message = replace_all(error.message, "'", " ");
    const std::vector<Token> words = tokenize(message);
    Strings named = take_if(names, [&](const std::string& name) { return is_in(name, words, &Token::text); });
    append(named, names);
    for (const Token& word : words)
        if (word.is_identifier())
            add_once(named, std::string(word.text));
    return named;
}

} // namespace

Findings rename_taken_names(const CompileEvidence& evidence) {
    // Renaming is the last resort.
    if (std::ranges::none_of(evidence.errors, is_about_two_declarations) || has_claimed_errors(evidence))
        return {};
    Findings findings;
    Strings tried;
    for (const Diagnostic& error : filtered(evidence.errors, is_about_two_declarations)) {
        const TranslationUnit* unit = evidence.unit_of(error);
        if (!unit || !unit->compilation.is_in_c_family())
            continue;
        for (const std::string& name : names_in_conflict(error, evidence.context)) {
            if (matches_any(header_tables().never_renamed, name) || is_in(name, tried))
                continue;
            tried.push_back(name);
            const std::optional<OwnDefinition> definition = own_definition_of(name, *unit);
            if (!definition)
                continue;
            if (const std::optional<Finding> finding =
                    Renaming(name, *definition, *unit, evidence).judge(error))
                findings.push_back(*finding);
        }
    }
    return findings;
}

} // namespace cudacc
