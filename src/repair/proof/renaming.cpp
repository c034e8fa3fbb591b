#include "repair/proof/renaming.h"

namespace cudacc {
namespace {

bool spells_name(const OwnLine& line, const Preprocessed& run, std::string_view name) {
    if (is_in(name, line.written, &Token::text))
        return true;
    for (const std::string_view macro : run.own_macros_in(line.written))
        for (const std::string_view definition : run.macro(macro).definitions)
            if (is_in(name, tokenize(definition), &Token::text))
                return true;
    return false;
}

// Whether the tokens ahead of a name make it a declarator or a member.
bool follows_type_or_owner(std::span<const Token> tokens, size_t name) {
    if (name < 2)
        return name == 1 && tokens[0].is_identifier();
    const Token& previous = tokens[name - 1];
    const Token& before_that = tokens[name - 2];
    if (previous.is_identifier())
        return !is_one_of(previous.text, "return", "else", "do", "case", "const", "static", "extern",
                          "typedef");
    if (is_one_of(previous.text, "::", "&"))
        return !is_one_of(before_that.text, "=", "(", ")", ",", "{", "}", ";", "return");
    return is_one_of(previous.text, ".", "->", "*", ">", ">>");
}

} // namespace

std::vector<DefineMacro> renamings_among(const Findings& repairs) {
    std::vector<DefineMacro> renamings;
    for (const Finding& repair : repairs)
        if (repair.topic == Topic::renamed_name)
            append(renamings, repair.plan.all<DefineMacro>());
    return renamings;
}

bool differ_by_renaming(std::span<const Token> before, std::span<const Token> after,
                        const std::vector<DefineMacro>& renamings) {
    std::vector<Token> expected;
    for (const Token& token : before) {
        const DefineMacro* renaming =
            find_first(renamings, [&](const DefineMacro& macro) { return macro.name == token.text; });
        if (renaming && renaming->value)
            append(expected, tokenize(*renaming->value));
        else
            expected.push_back(token);
    }
    return std::ranges::equal(expected, after, {}, &Token::text, &Token::text);
}

std::vector<const OwnLine*> lines_that_paste(const Preprocessed& run, std::string_view name) {
    std::vector<const OwnLine*> lines;
    for (const OwnLine& line : run.lines)
        if (is_in(name, line.tokens, &Token::text) && !spells_name(line, run, name))
            lines.push_back(&line);
    return lines;
}

std::optional<Place> pasted_namesake(const Preprocessed& run, std::string_view name) {
    const std::vector<const OwnLine*> lines = lines_that_paste(run, name);
    if (lines.empty())
        return std::nullopt;
    // The type may stand on the line above.
    const OwnCode code = run.own_code();
    for (size_t i = 0; i < code.tokens.size(); i++)
        if (code.tokens[i].text == name && is_in(code.line_of_token[i], lines) &&
            follows_type_or_owner(code.tokens, i))
            return code.line_of_token[i]->place();
    return std::nullopt;
}

} // namespace cudacc
