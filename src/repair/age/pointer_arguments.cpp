// Without a prototype, C passes a pointer to a parameter that is an int, often one that has no type at all:
//
//     int keep();  keep(&cell);              keep(p) { store(p); }
//
// That worked while addresses fitted in 32 bits. No compile of either file shows it, so the definition says
// which parameters are narrow, and a trial converts each argument for those to an int.
#include "repair/age/function_bodies.h"
#include "repair/age/host_code.h"
#include "repair/headers/project_headers.h"
#include "repair/language/c_functions.h"

#include <set>

namespace cudacc {
namespace {

struct NarrowedArgument {
    TokenRange tokens;
    CFunction callee;
};

std::set<std::string_view> names_without_prototype(const HostCode& code, const TranslationUnit& unit,
                                                   const std::vector<HostWarning>& warnings) {
    std::set<std::string_view> names;
    for (const HostWarning& warning : warnings)
        if (warning.option == "implicit-function-declaration")
            if (const std::optional<size_t> call = call_behind(code.tokens, warning.token))
                names.insert(code.text_at(*call));
    for (size_t i = 0; i < code.tokens.size(); i++)
        if (code.tokens[i].is_identifier() && code.text_at(i + 1) == "(" && code.text_at(i + 2) == ")")
            names.insert(code.text_at(i));
    for (const SourceFile& file : unit.own_files)
        for (const CFunction& function : c_functions_in(file))
            if (function.is_old_style())
                names.insert(function.name());
    return names;
}

bool has_int_parameter(const CFunction& function, size_t position) {
    const std::string prototype = function.prototype();
    const std::vector<Token> code = tokenize(prototype);
    const auto name =
        static_cast<size_t>(std::ranges::find(code, function.name(), &Token::text) - code.begin());
    const std::vector<TokenRange> parameters = list_in_parentheses(code, name + 1);
    if (position >= parameters.size() || parameters[position].size() < 2)
        return false;
    const Code words = Code(code).subspan(parameters[position].first, parameters[position].size());
    return std::ranges::all_of(words.first(words.size() - 1), [](const Token& word) {
        return is_one_of(word.text, "int", "unsigned", "register", "const");
    });
}

bool is_null_constant(const TokenRange& argument, Code code) {
    return std::ranges::all_of(code.subspan(argument.first, argument.size()), [](const Token& token) {
        return is_one_of(token.text, "(", ")", "void", "char", "*", "0");
    });
}

class CDefinitions {
public:
    CDefinitions(const TranslationUnit& unit, const CompileEvidence& evidence)
        : m_unit(unit), m_evidence(evidence) {}

    // The unit's own, or else all that the project's sources export.
    const std::vector<CFunction>& of(std::string_view name) {
        const auto [entry, is_new] = m_known.try_emplace(name);
        std::vector<CFunction>& found = entry->second;
        if (!is_new)
            return found;
        for (const SourceFile& file : m_unit.own_files)
            append(found,
                   filtered(c_functions_in(file), [&](const CFunction& one) { return one.name() == name; }));
        if (!found.empty())
            return found;
        if (!m_sources)
            m_sources = filtered(code_around(m_unit, m_evidence), is_c_family_source);
        const auto exports_it = [&](const CFunction& one) { return one.name() == name && !one.is_static(); };
        System& system = m_evidence.context.system;
        for (const std::string& path : *m_sources)
            if (contains(system.read_or_empty(path).bytes, name))
                append(found,
                       filtered(c_functions_in(m_evidence.context.file(system.relative_path(path, "."))),
                                exports_it));
        return found;
    }

private:
    const TranslationUnit& m_unit;
    const CompileEvidence& m_evidence;
    std::optional<Strings> m_sources;
    std::map<std::string_view, std::vector<CFunction>> m_known;
};

std::vector<NarrowedArgument> narrowed_arguments(const HostCode& code,
                                                 const std::vector<HostWarning>& warnings,
                                                 const CompileEvidence& evidence) {
    const TranslationUnit& unit = evidence.context.unit(evidence.compilations.all[0]);
    const std::set<std::string_view> names = names_without_prototype(code, unit, warnings);
    CDefinitions definitions(unit, evidence);
    std::vector<NarrowedArgument> narrowed;
    int open_braces = 0;
    for (size_t i = 0; i < code.tokens.size(); i++) {
        open_braces += (code.text_at(i) == "{") - (code.text_at(i) == "}");
        if (open_braces == 0 || !names.contains(code.text_at(i)) || is_one_of(code.text_at(i - 1), ".", "->"))
            continue;
        const std::vector<TokenRange> arguments = list_in_parentheses(code.tokens, i + 1);
        for (size_t position = 0; position < arguments.size(); position++) {
            const std::vector<CFunction>& callees = definitions.of(code.text_at(i));
            const auto narrows = [&](const CFunction& callee) { return has_int_parameter(callee, position); };
            if (!callees.empty() && std::ranges::all_of(callees, narrows) &&
                !is_null_constant(arguments[position], code.tokens))
                narrowed.push_back({arguments[position], callees[0]});
        }
    }
    return narrowed;
}

} // namespace

Findings refuse_pointers_for_ints(const CompileEvidence& evidence) {
    const std::optional<HostCode> code = c_code_with_64_bit_pointers(evidence);
    if (!code)
        return {};
    const std::optional<std::vector<HostWarning>> plain = code->warnings();
    if (!plain)
        return {};
    const std::vector<NarrowedArgument> narrowed = narrowed_arguments(*code, *plain, evidence);
    if (narrowed.empty())
        return {};

    TrialInsertions conversions;
    for (const NarrowedArgument& argument : narrowed) {
        conversions[argument.tokens.first] = "(int){";
        conversions[argument.tokens.end] = "}";
    }
    for (const HostWarning& warning : code->warnings(conversions).value_or(std::vector<HostWarning>())) {
        const NarrowedArgument* argument = find_first(narrowed, [&](const NarrowedArgument& one) {
            return warning.token >= one.tokens.first && warning.token < one.tokens.end;
        });
        if (argument && warning.option == "int-conversion" && !is_in(warning, *plain))
            return {{Verdict::refusal,
                     Topic::undeclared_pointer,
                     fmt::format("{} passes a pointer to {}, which takes it as an int at {}",
                                 code->line_of(warning.token).text(), argument->callee.name(),
                                 argument->callee.place().text()),
                     {"an int today holds only half of an address", "give the parameter its type"}}};
    }
    return {};
}

} // namespace cudacc
