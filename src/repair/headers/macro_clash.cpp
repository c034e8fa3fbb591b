// A macro of the project, such as `#define T float`, replaces a name inside an installed header. The errors
// are then in that header, and the compiler does not name the macro.
//
// The macro is hidden from the installed headers, and stays as it is for the project's code (macro_shield.h).
// Where that cannot be done, the macro is named.
#include "repair/headers/macro_shield.h"
#include "source/name_uses.h"
#include "tables/headers.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// A definition below the source's last #include reaches no header.
bool precedes_an_include(const Place& definition, const TranslationUnit& unit) {
    const SourceFile& source = unit.own_files[0];
    return definition.file != source.path ||
           std::ranges::any_of(source.directives(), [&](const Directive& directive) {
               return directive.name == "include" && source.tokens[directive.position].line > definition.line;
           });
}

// Where the project defines the macro, as the start of a sentence.
std::optional<std::string> origin_of_macro(const std::string& name, const CompileEvidence& evidence,
                                           const TranslationUnit& unit) {
    for (const std::string& value : evidence.context.typed.values(Option::define))
        if (value.substr(0, value.find('=')) == name)
            return "-D" + value;
    const std::optional<Place> place = macro_definition(unit, {name});
    if (!place || !precedes_an_include(*place, unit))
        return std::nullopt;
    return place->text();
}

// The kinds of error that a replaced name causes.
bool may_come_from_macro(std::string_view message) {
    static const Strings forms{"expected *",    "macro *",        "invalid *",
                               "declaration *", "identifier *",   "redefinition *",
                               "*redeclar*",    "*already been*", "*is not a*"};
    return matches_any(forms, message);
}

// The macros that may have caused the error. gcc puts it into the macro's definition, and says nothing of
// an expansion in a system header; the other compilers put it into that header.
Strings suspect_macros(const Diagnostic& error, const CompileEvidence& evidence) {
    const bool is_in_project = evidence.is_project_file(error.file);
    const auto is_projects = [&](const Place& place) { return evidence.is_project_file(place.file); };
    if (is_in_project && std::ranges::any_of(error.expansions, is_projects))
        return {};
    const SourceFile& file = evidence.context.file(error.file);
    Strings names;
    for (size_t i = 0; i < file.tokens.size(); i++) {
        const Token& token = file.tokens[i];
        if (token.line != error.line || !token.is_identifier())
            continue;
        const bool is_being_defined = token.in_directive && file.text_at(i - 1) == "define";
        if ((is_in_project && is_being_defined) || (!is_in_project && !token.in_directive))
            names.emplace_back(token.text);
    }
    return names;
}

// A header's own macro, such as THRUST_NAMESPACE_BEGIN, may bring the clash to that line.
Strings names_inside(const Strings& macros, const TranslationUnit& unit, const CompileContext& context) {
    Strings names;
    for (const std::string& path : unit.paths) {
        const Contents contents = context.system.read_or_empty(path);
        const auto may_define = [&](const std::string& macro) {
            return contains(contents.bytes, "define " + macro);
        };
        if (std::ranges::none_of(macros, may_define))
            continue;
        for (const Directive& directive : context.file(path).directives()) {
            if (directive.name != "define" || directive.arguments.empty() ||
                !is_in(directive.arguments[0].text, macros))
                continue;
            for (const Token& token : directive.arguments.subspan(1))
                if (token.is_identifier())
                    add_once(names, std::string(token.text));
        }
    }
    return names;
}

// The project's macros among the names, each with its origin.
std::map<std::string, std::string> own_macros_among(const Strings& names, const CompileEvidence& evidence,
                                                    const TranslationUnit& unit) {
    std::map<std::string, std::string> macros;
    for (const std::string& name : names) {
        if (matches_any(header_tables().library_switches, name))
            continue;
        if (const std::optional<std::string> origin = origin_of_macro(name, evidence, unit))
            macros[name] = *origin;
    }
    return macros;
}

std::map<std::string, std::string> macros_behind(const Diagnostic& error, const CompileEvidence& evidence) {
    Strings names = suspect_macros(error, evidence);
    if (names.empty())
        return {};
    const TranslationUnit* unit = evidence.unit_of(error);
    if (!unit)
        return {};
    constexpr int deepest_macro = 3;
    for (int depth = 0; depth < deepest_macro; depth++) {
        std::map<std::string, std::string> macros = own_macros_among(names, evidence, *unit);
        if (!macros.empty() || evidence.is_project_file(error.file) || !may_come_from_macro(error.message))
            return macros;
        names = names_inside(names, *unit, evidence.context);
    }
    return {};
}

std::string account_of_clash(const std::string& origin, const std::string& name) {
    return fmt::format("{}: the macro {} breaks an installed header, which uses that name itself", origin,
                       name);
}

} // namespace

Findings hide_clashing_macros(const CompileEvidence& evidence) {
    if (evidence.errors.empty() || evidence.errors[0].file.empty())
        return {};
    const Diagnostic& error = evidence.errors[0];
    Findings findings;
    for (const auto& [name, origin] : macros_behind(error, evidence)) {
        const TranslationUnit& unit = *evidence.unit_of(error);
        const MacroShield shield = shield_headers_from(name, unit, evidence);
        if (!shield.edits.empty()) {
            // The errors that follow a broken header say nothing.
            findings.push_back({.verdict = Verdict::repair,
                                .topic = Topic::macro_clash,
                                .headline = fmt::format("hid the macro {} from the headers at {}", name,
                                                        some_of(shield.places)),
                                .reasons = {account_of_clash(origin, name)},
                                .plan = {.fixes = shield.edits, .only_source = unit.source()},
                                .errors = evidence.all_errors()});
        } else if (!shield.obstacle.empty() && may_come_from_macro(error.message)) {
            findings.push_back(
                {Verdict::refusal,
                 Topic::macro_clash,
                 account_of_clash(origin, name),
                 {shield.obstacle,
                  "rename the macro, make it a constant, or define it after the last #include"}});
        }
    }
    return findings;
}

} // namespace cudacc
