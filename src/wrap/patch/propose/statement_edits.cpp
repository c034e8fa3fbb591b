#include "wrap/patch/propose/statement_edits.h"

#include "buildfile/shell_words.h"
#include "preload/contract.h"
#include "toolchain/programs.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

constexpr std::string_view k_between_words = " \t\r\n\\\"',;";
constexpr std::string_view k_line_blanks = " \t\r\n\\";
constexpr int k_most_variables = 3;

bool continues_word(std::string_view code, size_t at) {
    return at < code.size() && (is_name_character(code[at]) || is_in(code[at], std::string_view("-+./$")));
}

// A newline in `wanted` stands for the gap between two words.
std::optional<size_t> end_of_match(std::string_view code, size_t at, std::string_view wanted,
                                   int variables_left) {
    while (!wanted.empty() && at < code.size()) {
        if (wanted[0] == '\n' && is_in(code[at], k_between_words)) {
            at = code.find_first_not_of(k_between_words, at);
            wanted.remove_prefix(1);
        } else if (code[at] == wanted[0]) {
            at++;
            wanted.remove_prefix(1);
        } else if (is_one_of(code[at], '"', '\'', '\\')) {
            at++;
        } else if (code[at] == '$' && variables_left > 0) {
            for (size_t taken = std::min(wanted.find('\n'), wanted.size()); taken > 0; taken--)
                if (const auto end = end_of_match(code, after_variable(code, at), wanted.substr(taken),
                                                  variables_left - 1))
                    return end;
            return std::nullopt;
        } else {
            return std::nullopt;
        }
    }
    if (!wanted.empty() || continues_word(code, at))
        return std::nullopt;
    return at;
}

// Text and runs of digits in turn, with the digits at the odd indices.
Strings cut_at_digits(std::string_view text) {
    Strings pieces(1);
    for (const char c : text) {
        const bool is_in_digits = pieces.size() % 2 == 0;
        if (is_in_digits != (c >= '0' && c <= '9'))
            pieces.emplace_back();
        pieces.back() += c;
    }
    return pieces;
}

bool has_string_lists(const BuildFile& file) {
    return is_one_of(file.syntax, Syntax::python, Syntax::meson);
}

// What must go with a removed word: its quotes, and one blank, comma or semicolon beside it.
Span with_separator(const BuildFile& file, Span statement, Span span) {
    const std::string_view code = std::string_view(file.code).substr(0, end_of(statement));
    size_t start = span.offset;
    size_t end = end_of(span);
    const bool has_own_quotes =
        start > 0 && end < code.size() && is_one_of(code[end], '"', '\'') && code[start - 1] == code[end];
    const bool is_whole_value = start > 1 && code[start - 2] == '=';
    if (has_own_quotes && !is_whole_value) {
        start--;
        end++;
    }
    const size_t next = std::min(code.find_first_not_of(k_line_blanks, end), code.size());
    const size_t previous = start == 0 ? 0 : code.find_last_not_of(k_line_blanks, start - 1) + 1;
    const char separator = has_string_lists(file) && has_own_quotes ? ',' : ';';
    const bool is_in_list = separator == ',' || file.syntax == Syntax::cmake;
    if (is_in_list && next < code.size() && code[next] == separator)
        end = std::min(file.text.find_first_not_of(k_line_blanks, next + 1), code.size());
    else if (previous > 0 && code[previous - 1] == separator && (is_in_list || previous == start))
        start = previous - 1;
    else if (previous < start && previous > statement.offset && file.text.find('#', previous) > start)
        start = previous;
    else if (end < code.size() && code[end] == ';' && has_string_lists(file))
        end++;
    else
        end = std::min(file.text.find_first_not_of(k_line_blanks, end), code.size());
    return {start, end - start};
}

bool only_separator_between(const BuildFile& file, Span first, Span second) {
    const size_t end = end_of(first);
    if (file.text.find_first_not_of(k_between_words, end) < second.offset)
        return false;
    // Elsewhere than in a list of strings, a lone quote must stay.
    return has_string_lists(file) ||
           std::ranges::count(file.code_of({end, second.offset - end}), '"') % 2 == 0;
}

// For an assignment that has lost its value. If it is the only one, the uses of the variable go too.
Edits removing_assignment(const BuildFile& file, Span statement) {
    Edits edits{{file.path, lines_of(file, statement)}};
    const std::string name = assigned_variable(file, statement);
    for (const Span other : file.statements) {
        if (other == statement || file.syntax != Syntax::make)
            continue;
        if (assigned_variable(file, other) == name)
            return {edits[0]};
        for (const Span use : places_of_words(file, other, {"$(" + name + ")"}, Variables::differ))
            edits.push_back({file.path, with_separator(file, other, use)});
    }
    return edits;
}

} // namespace

std::vector<Span> places_of_words(const BuildFile& file, Span statement, const Strings& words,
                                  Variables variables) {
    const std::string_view code = std::string_view(file.code).substr(0, end_of(statement));
    std::string wanted = join(words, "\n");
    std::erase_if(wanted, [](char c) { return is_one_of(c, '"', '\'', '\\'); });
    std::vector<Span> places;
    for (size_t at = code.find(wanted[0], statement.offset); at < code.size();
         at = code.find(wanted[0], at + 1)) {
        if (at > 0 && (continues_word(code, at - 1) || is_one_of(code[at - 1], ')', '}')) &&
            !code.substr(0, at).ends_with(":-"))
            continue;
        std::optional<size_t> end =
            end_of_match(code, at, wanted, variables == Variables::fit ? k_most_variables : 0);
        if (!end || (variables == Variables::fit && code.substr(at, 3).find('$') != std::string::npos))
            continue;
        // The quote that closes code=\"sm_35,compute_35\".
        if (std::ranges::count(code.substr(at, *end - at), '"') % 2 == 1)
            end = std::min(code.find('"', *end), code.size() - 1) + 1;
        places.push_back({at, *end - at});
    }
    return places;
}

std::vector<Span> places_of_value(const BuildFile& file, Span statement, const std::string& value) {
    const std::string_view code = std::string_view(file.code).substr(0, end_of(statement));
    std::vector<Span> places;
    for (size_t at = code.find(value, statement.offset); at < code.size();
         at = code.find(value, at + value.size())) {
        const std::string_view before = code.substr(0, at);
        const size_t end = at + value.size();
        const bool starts_word =
            at == 0 || !continues_word(code, at - 1) ||
            matches("*@(-[IL]|:-|[)}]/|++)", before.substr(at - std::min<size_t>(at, 2)));
        if (starts_word && (!continues_word(code, end) || code[end] == '/'))
            places.push_back({at, value.size()});
    }
    return places;
}

std::vector<Span> places_of_numbers(const BuildFile& file, Span statement) {
    std::vector<Span> places;
    for (size_t at = statement.offset; at < end_of(statement); at++) {
        const size_t start = at + (file.code[at] == '-');
        while (at < end_of(statement) && continues_word(file.code, at))
            at++;
        if (file.code_of({start, at - start}).find_first_of("0123456789") != std::string::npos)
            places.push_back({start, at - start});
    }
    return places;
}

std::string words_in_place_of(const BuildFile& file, Span place, const Strings& old_words,
                              const Strings& words) {
    const Strings before = cut_at_digits(join(old_words));
    const Strings after = cut_at_digits(join(words));
    Strings written = cut_at_digits(file.code_of(place));
    bool has_same_shape = before.size() == after.size() && written.size() >= before.size() &&
                          !contains(file.code_of(place), "$");
    for (size_t i = 0; has_same_shape && i < before.size(); i++) {
        if (i % 2 == 1)
            written[i] = after[i];
        else
            has_same_shape = before[i] == after[i];
    }
    if (has_same_shape)
        return join(written, "");
    const char quote = place.offset > 0 ? file.code[place.offset - 1] : ' ';
    if (has_string_lists(file) && is_one_of(quote, '"', '\'') && file.code[end_of(place)] == quote)
        return join(words, fmt::format("{0}, {0}", quote));
    return join(words);
}

std::string word_for_file(const std::string& word, const BuildFile& file, const std::string& folder,
                          const Project& project) {
    std::string text = word;
    const std::optional<PathArgument> argument = PathArgument::in(word);
    const bool is_inside = argument && project.holds(argument->path) && !contains(word, "rpath");
    if (argument && !is_inside && is_compiler_name(argument->path.c_str()))
        text = argument->option + shortest_name(argument->path);
    if (file.syntax == Syntax::cmake) {
        constexpr std::string_view special = " \"#$();[\\";
        if (!is_inside)
            return with_backslashes(text, special);
        return argument->option + "${CMAKE_CURRENT_LIST_DIR}/" +
               with_backslashes(relative_path(argument->path, folder_of(file.path)), special);
    }
    if (has_string_lists(file))
        return text;
    if (is_inside)
        text = argument->option + relative_path(argument->path, folder);
    if (file.syntax == Syntax::shell)
        return shell_word(text);
    // A Makefile mostly has a name for the toolkit's root.
    static const Regex root("^([A-Za-z_]+)[ \t]*[:?]?=[ \t]*(/[^ \t$]*cuda[^ \t$/]*)$");
    if (argument && shell_word(word) == text) {
        for (const Span statement : file.statements) {
            const std::optional<Strings> found = root.search(std::string(file.code_of(statement)));
            if (found && argument->path.starts_with((*found)[2] + "/"))
                return fmt::format("{}$({}){}", argument->option, (*found)[1],
                                   argument->path.substr((*found)[2].size()));
        }
    }
    return replace_all(shell_word(text), "$", "$$");
}

Edits edits_for(const BuildFile& file, Span statement, Splices rewrites) {
    std::ranges::sort(rewrites, {}, [](const Splice& rewrite) { return rewrite.span.offset; });
    // Removals with only a separator between them become one.
    Splices joined;
    for (const Splice& rewrite : rewrites) {
        if (joined.empty()) {
            joined.push_back(rewrite);
            continue;
        }
        Splice& last = joined.back();
        if (last.text.empty() && only_separator_between(file, last.span, rewrite.span))
            last = {{last.span.offset, end_of(rewrite.span) - last.span.offset}, rewrite.text};
        else if (rewrite.span.offset >= end_of(last.span))
            joined.push_back(rewrite);
    }
    Edits edits;
    for (const auto& [span, text] : joined)
        edits.push_back({file.path, text.empty() ? with_separator(file, statement, span) : span, text});
    if (edits.size() != 1 || !edits[0].text.empty())
        return edits;
    static const Regex says_nothing(
        R"re(^ *((export +)?[A-Za-z0-9_]+ *[:+?]?= *(""|\[\])?|(list|string) *\(APPEND +[A-Za-z0-9_]+ *\)|)re"
        R"re(set *\(([A-Za-z0-9_]+) +"?\$\{\5\} *"? *\)|target_[a-z_]+ *\([^ ]+ +(PRIVATE|PUBLIC) *\))$)re");
    std::string rest(file.code_of(statement));
    rest.erase(edits[0].span.offset - statement.offset, edits[0].span.length);
    if (file.syntax != Syntax::python && says_nothing.search(replace_all(rest, "\t", " ")))
        return removing_assignment(file, statement);
    return edits;
}

Span lines_of(const BuildFile& file, Span statement) {
    return {statement.offset, end_of_line(file.text, end_of(statement)) - statement.offset};
}

std::string assigned_variable(const BuildFile& file, Span statement) {
    static const Regex assignment(
        "^[ \t]*((export|override) +)?([A-Za-z0-9_.]+)[ \t]*[:+?]*=|^[ \t]*(set|SET) *\\( *([A-Za-z0-9_]+)");
    const std::optional<Strings> found =
        assignment.search(std::string(file.code_of(statement).substr(0, 100)));
    return found ? (*found)[3] + (*found)[5] : "";
}

namespace {

// The variable, and each whose value takes it in.
Strings variables_fed_by(const std::string& name, const Build& build) {
    Strings names{name};
    for (size_t i = 0; i < names.size(); i++) {
        const std::string in_parentheses = fmt::format("$({})", names[i]);
        const std::string in_braces = fmt::format("${{{}}}", names[i]);
        for (const BuildFile& makefile : build.files)
            for (const Span statement : makefile.statements)
                if (const std::string_view code = makefile.code_of(statement);
                    contains(code, in_parentheses) || contains(code, in_braces))
                    add_once(names, assigned_variable(makefile, statement));
    }
    std::erase(names, "");
    return names;
}

bool is_exported_by_make(const std::string& name, const Build& build) {
    static const Regex exports_any("^ *export *($|\\$)|^\\.EXPORT_ALL");
    for (const BuildFile& makefile : build.files)
        for (const Span statement : makefile.statements) {
            const std::string_view code = makefile.code_of(statement);
            if ((contains(code, "export") && mentions(code, name)) || exports_any.search(std::string(code)))
                return true;
        }
    return false;
}

bool is_script_of_project(const std::string& word, const std::string& path, const Project& project) {
    if (is_one_of(extension_of(word), ".sh", ".py", ".pl"))
        return true;
    return contains(word, "/") && extension_of(word).empty() && project.holds(path) && is_file(path) &&
           project.text_of(path).starts_with("#!");
}

// A script may hand the variable on to any other, so it need not name it.
bool may_reach_a_script(const std::string& name, const Build& build) {
    for (const BuildFile& makefile : build.files) {
        if (contains(makefile.code, "$$" + name) || contains(makefile.code, "$${" + name))
            return true;
        for (const std::string& word : split(makefile.code, " \t\r\n@;")) {
            const std::string path = in_folder(folder_of(makefile.path), word);
            if (is_script_of_project(word, path, build.project))
                return true;
        }
    }
    return false;
}

} // namespace

bool is_read_by_scripts(const BuildFile& file, Span statement, const Build& build) {
    const std::string name = assigned_variable(file, statement);
    const auto exports = [](const BuildFile& makefile) {
        return contains(makefile.code, "export") || contains(makefile.code, ".EXPORT_ALL");
    };
    if (file.syntax != Syntax::make || name.empty() || std::ranges::none_of(build.files, exports))
        return false;
    return std::ranges::any_of(variables_fed_by(name, build), [&](const std::string& variable) {
        return is_exported_by_make(variable, build) && may_reach_a_script(variable, build);
    });
}

} // namespace cudacc
