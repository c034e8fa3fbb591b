// Old C wrote `return;` in a function whose result is an int only because it names no type. It gets `return
// 0;`, which is as good as the chance value of before, unless a caller uses that value. It may do so through
// a pointer, as qsort does.
#include "repair/headers/project_headers.h"
#include "repair/language/c_functions.h"
#include "repair/language/lax_errors.h"
#include "source/brackets.h"
#include "source/structure.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// Whether the call of the name at that index is a whole statement.
bool drops_result(const SourceFile& file, size_t name) {
    const std::optional<size_t> end = closing_bracket(file.tokens, name + 1);
    if (!end || file.text_at(*end + 1) != ";")
        return false;
    const std::string_view before = file.text_at(name - 1);
    if (before == ":")
        return file.text_at(name - 3) == "case" || file.text_at(name - 2) == "default";
    if (before != ")")
        return file.tokens[name - 1].in_directive || is_one_of(before, ";", "{", "}", "else", "do");
    const size_t opening = opening_bracket(file.tokens, name - 1).value_or(0);
    return is_one_of(file.text_at(opening - 1), "if", "for", "while") || file.text_at(name - 2) == "void";
}

bool keeps_result_of_thread(const SourceFile& file) {
    for (size_t i = 0; i < file.tokens.size(); i++) {
        if (file.text_at(i) != "pthread_join")
            continue;
        const size_t end = closing_bracket(file.tokens, i + 1).value_or(0);
        if (!is_one_of(file.text_at(end - 1), "NULL", "0"))
            return true;
    }
    return false;
}

// Whether the statement gives the function at that index to a library that ignores what it returns.
bool becomes_handler(const SourceFile& file, size_t name) {
    static const Strings takers{"signal", "sigset",    "sa_handler",    "sa_sigaction",
                                "atexit", "glut*Func", "glutCreateMenu"};
    for (size_t i = name; i > 0 && !is_one_of(file.text_at(i), ";", "{", "}"); i--) {
        if (file.text_at(i) == "pthread_create")
            return !keeps_result_of_thread(file);
        if (matches_any(takers, file.text_at(i)))
            return true;
    }
    return false;
}

// Then the name without a call is not taken for the function's address.
bool has_variable_instead(const SourceFile& file, std::string_view name) {
    for (size_t i = 1; i < file.tokens.size(); i++) {
        const Token& type = file.tokens[i - 1];
        if (file.text_at(i) == name && file.text_at(i + 1) != "(" && type.is_identifier() &&
            !type.in_directive && type.text != "return")
            return !is_in(name, c_functions_in(file), &CFunction::name);
    }
    return false;
}

std::optional<Place> use_of_result_in(const SourceFile& file, std::string_view name) {
    const std::vector<Nesting> nesting = nesting_of(file);
    const auto may_use_result = [&](size_t index) {
        if (file.text_at(index + 1) != "(")
            return !becomes_handler(file, index) && !has_variable_instead(file, name);
        if (file.tokens[index].in_directive || file.text_at(index - 1) == "=")
            return true;
        const bool is_declared =
            nesting[index].brackets == 0 || is_one_of(file.text_at(index - 1), "int", "void");
        return !is_declared && !drops_result(file, index);
    };
    for (size_t i = 1; i < file.tokens.size(); i++)
        if (file.text_at(i) == name && !is_one_of(file.text_at(i - 1), ".", "->", "struct") &&
            may_use_result(i))
            return file.place_of(file.tokens[i]);
    return std::nullopt;
}

std::optional<Place> use_of_result(const CFunction& function, const TranslationUnit& unit,
                                   const CompileEvidence& evidence) {
    if (function.name() == "main")
        return std::nullopt;
    for (const SourceFile& file : unit.own_files)
        if (std::optional<Place> use = use_of_result_in(file, function.name()))
            return use;
    if (function.is_static())
        return std::nullopt;
    System& system = evidence.context.system;
    for (const std::string& path : code_around(unit, evidence)) {
        if (!contains(system.read_or_empty(path).bytes, function.name()))
            continue;
        const SourceFile& file = evidence.context.file(system.relative_path(path, "."));
        // It may be a part of another program, with its own function of that name.
        if (is_in(function.name(), c_functions_in(file), &CFunction::name))
            continue;
        if (std::optional<Place> use = use_of_result_in(file, function.name()))
            return use;
    }
    return std::nullopt;
}

} // namespace

Findings complete_bare_returns(const CompileEvidence& evidence) {
    const auto [unit, errors] = lax_errors_of(LaxFault::bare_return, evidence);
    if (!unit)
        return {};
    Finding finding{.verdict = Verdict::repair,
                    .topic = Topic::lax_c,
                    .reasons = {"a function with a result must now return one"},
                    .plan = {.only_source = unit->source()}};
    for (const Diagnostic& error : errors) {
        if (!evidence.is_project_file(error.file))
            continue;
        const SourceFile& file = evidence.context.file(error.file);
        const std::vector<CFunction> functions = c_functions_in(file);
        for (size_t i = 0; i < file.tokens.size(); i++) {
            const Token& token = file.tokens[i];
            if (token.line != error.line || token.text != "return" || file.text_at(i + 1) != ";")
                continue;
            add_once(finding.plan.fixes, ReplaceSpan{file.place_of(token), "return", "return 0"});
            finding.errors.push_back(error.number);
            const CFunction* function = find_first(functions, [&](const CFunction& one) {
                return i > one.opening_brace && i < one.closing_brace;
            });
            if (!function || token.in_directive)
                finding.assumption = fmt::format("no caller uses what {} returns", error.place());
            else if (const std::optional<Place> use = use_of_result(*function, *unit, evidence))
                finding.assumption = fmt::format("0 is right for {}, which may use the result", use->text());
        }
    }
    if (finding.plan.fixes.empty())
        return {};
    return {finding};
}

} // namespace cudacc
