// Since C++11, a name that touches a string is that string's suffix. So in
//     #define SAY(text) puts("<"text">")        printf("%"PRId64, count)
// the preprocessor no longer sees the parameter or the macro. A space between the two brings it back.
//
// That is proven where the name cannot be a suffix at all: a program may define only suffixes that start with
// one underscore, and the standard library has only s and sv for strings. For those, the author may as well
// have forgotten a declaration, and another source that shares the macro may have it.
#include "command/translation.h"
#include "repair/headers/project_headers.h"
#include "repair/proof/preprocessing.h"
#include "source/directives.h"

#include <set>

namespace cudacc {
namespace {

// A string, and the name that touches it.
struct Contact {
    const SourceFile* file = nullptr;
    // Of the string, among the file's tokens.
    size_t index = 0;

    const Token& literal() const { return file->tokens[index]; }
    const Token& name() const { return file->tokens[index + 1]; }
    std::string text() const { return fmt::format("{}{}", literal().text, name().text); }
    Place place() const { return file->place_of(name()); }
    bool is_parameter() const { return is_macro_parameter(*file, index + 1); }
};

using Contacts = std::vector<Contact>;

// What the passes of the preprocessor show of one source.
struct PreprocessedStrings {
    // The project's files that give it code or macros.
    std::set<std::string> files;
    std::set<std::string_view> macros{"__FILE__", "__DATE__", "__TIME__", "__TIMESTAMP__"};
    // Each string with the name that still touches it, since the preprocessor took that for a suffix.
    std::set<std::string> with_suffix;
    // Without their backslashes and outer quotation marks.
    std::set<std::string> contents;
    // Those that the project declares an operator for. gcc takes any name, with a warning.
    std::set<std::string_view> own_suffixes;
};

// clang's error, and gcc's under -Werror. Both then read on as if the space were there.
bool asks_for_space(const Diagnostic& error) {
    return contains(error.message, "requires a space between literal and");
}

bool is_about_suffix(const Diagnostic& error) {
    for (const char* part : {"literal operator", "user-defined literal suffix", "user-defined suffixes"})
        if (contains(error.message, part))
            return true;
    return asks_for_space(error);
}

bool is_string(const Token& token) {
    return token.kind == TokenKind::string && token.text.size() > 1 && token.text.ends_with('"');
}

bool touches(const Token& first, const Token& second) {
    return first.text.end() == second.text.begin();
}

bool name_touches_string(const std::vector<Token>& tokens, size_t index) {
    return index + 1 < tokens.size() && is_string(tokens[index]) && tokens[index + 1].is_identifier() &&
           touches(tokens[index], tokens[index + 1]);
}

std::string without_backslashes(std::string_view text) {
    return replace_all(std::string(text), "\\", "");
}

void add_strings(const OwnLine& line, PreprocessedStrings& strings) {
    const std::vector<Token>& tokens = line.tokens;
    strings.files.insert(line.key.file);
    for (size_t i = 0; i < tokens.size(); i++) {
        if (!is_string(tokens[i]))
            continue;
        const std::string_view text = tokens[i].text;
        strings.contents.insert(without_backslashes(text.substr(1, text.size() - 2)));
        if (i > 0 && tokens[i - 1].text == "operator" && i + 1 < tokens.size())
            strings.own_suffixes.insert(tokens[i + 1].text);
        else if (name_touches_string(tokens, i))
            strings.with_suffix.insert(fmt::format("{}{}", text, tokens[i + 1].text));
    }
}

// Nothing if the preprocessor does not reach the end. Another repair has to come first then.
std::optional<PreprocessedStrings> read_strings(Compilation compilation, const CompileContext& context) {
    // clang would stop after twenty of these.
    append(compilation.options,
           for_host_compiler(compilation.dialect, {"-Wno-reserved-user-defined-literal"}));
    PreprocessedStrings strings;
    for (const PreprocessorPass& pass : passes_of(compilation, context)) {
        const PreprocessorRun& run = preprocess(compilation, pass, context);
        if (!run.is_whole)
            return std::nullopt;
        for (const OwnLine& line : run.text.lines)
            add_strings(line, strings);
        for (const auto& [name, macro] : run.text.macros) {
            strings.macros.insert(name);
            if (!macro.own_file.empty())
                strings.files.insert(macro.own_file);
        }
    }
    return strings;
}

// In "<"u">", a space would make u the prefix of the second string.
bool would_become_prefix(const Contact& contact) {
    const std::vector<Token>& tokens = contact.file->tokens;
    const size_t next = contact.index + 2;
    return is_one_of(contact.name().text, "L", "u", "U", "u8") && next < tokens.size() &&
           tokens[next].kind == TokenKind::string && touches(contact.name(), tokens[next]);
}

bool has_error_that_asks_for_space(const Contact& contact, const CompileEvidence& evidence) {
    return std::ranges::any_of(evidence.errors, [&](const Diagnostic& error) {
        return asks_for_space(error) && is_one_of(error.line, contact.literal().line, contact.name().line) &&
               evidence.context.system.same_file(error.file, contact.file->path);
    });
}

// Those that the compiler objects to, and whose name the preprocessor would replace if it stood apart.
Contacts find_contacts(const PreprocessedStrings& strings, const CompileEvidence& evidence) {
    Contacts contacts;
    for (const std::string& path : strings.files) {
        const SourceFile& file = evidence.context.file(path);
        for (size_t i = 0; i < file.tokens.size(); i++) {
            if (!name_touches_string(file.tokens, i) || file.text_at(i - 1) == "operator")
                continue;
            const Contact contact{&file, i};
            const bool is_replaced = strings.macros.contains(contact.name().text) || contact.is_parameter();
            const bool is_faulty = strings.with_suffix.contains(contact.text()) ||
                                   has_error_that_asks_for_space(contact, evidence);
            if (is_replaced && is_faulty && !would_become_prefix(contact))
                contacts.push_back(contact);
        }
    }
    return contacts;
}

bool is_standard_suffix(std::string_view name) {
    return is_one_of(name, "s", "sv");
}

bool may_be_suffix(std::string_view name, const PreprocessedStrings& strings) {
    const bool is_for_programs = name.starts_with('_') && !name.starts_with("__");
    return is_for_programs || is_standard_suffix(name) || strings.own_suffixes.contains(name);
}

// The operator # would keep the space. This errs towards yes: any string that quotes the literal counts.
bool may_be_quoted(const Contact& contact, const PreprocessedStrings& strings) {
    const std::string literal = without_backslashes(contact.literal().text);
    return std::ranges::any_of(strings.contents,
                               [&](const std::string& text) { return contains(text, literal); });
}

ReplaceSpan edit_for(const Contact& contact) {
    std::string_view literal = contact.literal().text;
    // A message can show only one line.
    if (contains(literal, "\n"))
        literal.remove_prefix(literal.size() - 1);
    const std::string_view name = contact.name().text;
    Place place = contact.place();
    place.span = {place.span.offset - literal.size(), literal.size() + name.size()};
    return {place, fmt::format("{}{}", literal, name), fmt::format("{} {}", literal, name)};
}

Finding repair_with_spaces(const Contacts& contacts, const PreprocessedStrings& strings) {
    Finding finding{
        .verdict = Verdict::repair,
        .topic = Topic::literal_suffix,
        .reasons = {fmt::format("since C++11, {} is read as a suffix of the string that it touches",
                                contacts[0].name().text)}};
    for (const Contact& contact : contacts) {
        finding.plan.add(edit_for(contact));
        if (may_be_quoted(contact, strings))
            finding.assumption =
                fmt::format("the space at {} may also appear in a string that a macro makes with #",
                            contact.place().text());
    }
    return finding;
}

Finding refusal_of_ambiguity(const Contact& contact) {
    const std::string_view name = contact.name().text;
    return {Verdict::refusal,
            Topic::literal_suffix,
            fmt::format("cannot tell whether {} is a suffix in {} at {}", name, contact.text(),
                        contact.place().text()),
            {fmt::format("if the preprocessor should replace {}, write a space before it", name),
             fmt::format("otherwise declare operator\"\"{}, or open its namespace", name)}};
}

// A program with this habit may have it in other sources too. There, a parameter named s compiles without an
// error, as the suffix of std::string, and its argument is lost.
std::optional<Contact> silent_contact_in_project(const Compilation& compilation,
                                                 const CompileEvidence& evidence) {
    const CompileContext& context = evidence.context;
    for (const std::string& path : code_around(context.unit(compilation), evidence)) {
        // Most files are spared the lexer.
        if (!contains(context.system.read_or_empty(path).bytes, "\"s"))
            continue;
        const SourceFile& file = context.file(context.system.relative_path(path, "."));
        for (size_t i = 0; i < file.tokens.size(); i++) {
            const Contact contact{&file, i};
            if (name_touches_string(file.tokens, i) && is_standard_suffix(contact.name().text) &&
                contact.is_parameter())
                return contact;
        }
    }
    return std::nullopt;
}

std::optional<Finding> judge_contacts(const Compilation& compilation, const CompileEvidence& evidence) {
    const std::optional<PreprocessedStrings> strings = read_strings(compilation, evidence.context);
    if (!strings)
        return std::nullopt;
    Contacts contacts = find_contacts(*strings, evidence);
    const Contacts ambiguous = take_if(
        contacts, [&](const Contact& contact) { return may_be_suffix(contact.name().text, *strings); });
    // Another suffix has the project's own operator, or fails the next compile. These would compile unseen.
    for (const Contact& contact : ambiguous)
        if (contacts.empty() || is_standard_suffix(contact.name().text))
            return refusal_of_ambiguity(contact);
    if (contacts.empty())
        return std::nullopt;
    if (const std::optional<Contact> contact = silent_contact_in_project(compilation, evidence))
        return refusal_of_ambiguity(*contact);

    Finding repair = repair_with_spaces(contacts, *strings);
    repair.plan.only_source = compilation.source;
    repair.errors = evidence.errors_where(is_about_suffix);
    return repair;
}

} // namespace

Findings separate_literal_suffixes(const CompileEvidence& evidence) {
    if (std::ranges::none_of(evidence.errors, is_about_suffix))
        return {};
    Findings findings;
    for (const Compilation& compilation : evidence.compilations.all) {
        if (!is_one_of(compilation.kind(), InputKind::cxx, InputKind::cuda))
            continue;
        if (const std::optional<Finding> finding = judge_contacts(compilation, evidence))
            findings.push_back(*finding);
    }
    return findings;
}

} // namespace cudacc
