// A call without a declaration takes the result for an int, and passes each argument as it comes. That is
// wrong for a pointer result, a float or a size_t, so it is never allowed again. The function gets its real
// declaration, and the compiler then checks each call.
//
// For the project's own function, that is a prototype made from its definition. For the C library's, it is
// the header (headers/missing_include.cpp), or the macro without which the header hides the function.
#include "journal/open_types.h"
#include "repair/headers/error_trial.h"
#include "repair/headers/library_headers.h"
#include "repair/headers/project_headers.h"
#include "repair/headers/redirected_functions.h"
#include "repair/language/c_functions.h"
#include "repair/language/lax_errors.h"
#include "repair/language/trial_errors.h"
#include "repair/language/type_probe.h"
#include "repair/proof/host_text.h"
#include "repair/types/assessment.h"
#include "source/name_uses.h"
#include "symbol/prototypes.h"

namespace cudacc {
namespace {

// Each costs a compile, if its types are not built in.
constexpr size_t k_most_definitions = 8;

struct UndeclaredCall {
    enum Found { in_unit, in_command, nearby };

    Diagnostic error;
    // Any of them may be the one that is linked.
    std::vector<CFunction> definitions;
    Found found = nearby;
};

Finding refusal_of_call(const Diagnostic& error, const std::string& cause) {
    return {Verdict::refusal,
            Topic::lax_c,
            fmt::format("{} calls {} without a declaration", error.place(), error.unknown_name),
            {cause, "declare it, or include its header"}};
}

class PrototypePlanner {
public:
    PrototypePlanner(const TranslationUnit& unit, const CompileEvidence& evidence)
        : m_unit(unit), m_evidence(evidence), m_context(evidence.context), m_system(m_context.system),
          m_project(code_around(unit, evidence)) {}

    UndeclaredCall call_for(const Diagnostic& error) const {
        const std::string& name = error.unknown_name;
        if (std::vector<CFunction> own = compiled_definitions(name); !own.empty())
            return {error, own, UndeclaredCall::in_unit};
        if (std::vector<CFunction> linked = exported_from(m_context.typed.sources(), name); !linked.empty())
            return {error, linked, UndeclaredCall::in_command};
        return {error, exported_from(m_project, name)};
    }

    // Each goes above the function with the first call. Nothing if a call stands in no function that is
    // known.
    std::optional<std::vector<ReplaceSpan>> insertions(const std::vector<UndeclaredCall>& calls) const {
        std::map<std::pair<std::string, size_t>, std::pair<CFunction, Strings>> by_caller;
        for (const UndeclaredCall& call : calls) {
            const std::optional<CFunction> caller = function_around(call.error);
            if (!caller)
                return std::nullopt;
            auto& [function, prototypes] = by_caller[{caller->file->path, caller->start}];
            function = *caller;
            prototypes.push_back(call.definitions[0].prototype());
        }
        std::vector<ReplaceSpan> edits;
        for (const auto& [key, entry] : by_caller)
            edits.push_back(entry.first.insertion_above(entry.second));
        return edits;
    }

    // `declared` is what the prototype means in the caller's source.
    Assessment assess(const UndeclaredCall& call, const TypeShape& declared) const {
        const auto is_float = [](const TypeShape& type) {
            return type.kind == TypeShape::floating && type.size < sizeof(double);
        };
        const bool takes_float = !declared.parts.empty() &&
                                 std::any_of(declared.parts.begin() + 1, declared.parts.end(), is_float);
        Assessment worst;
        size_t compiles = 0;
        for (const CFunction& definition : call.definitions) {
            const std::string place = definition.place().text();
            if (definition.is_old_style() && takes_float)
                return contradiction(fmt::format("{} receives its float as a double", place), "");
            if (call.found == UndeclaredCall::in_unit)
                continue;
            if (definition.prototype() == call.definitions[0].prototype() && has_builtin_types(definition))
                continue;
            if (++compiles > k_most_definitions)
                return not_proven("many sources define a function of that name");
            keep_worse(worst, compare_with(definition, declared));
        }
        if (call.found == UndeclaredCall::nearby)
            keep_worse(worst, compare_with_library(call.error.unknown_name, declared));
        return worst;
    }

private:
    // The preprocessor says which branches count.
    std::vector<CFunction> compiled_definitions(const std::string& name) const {
        std::vector<CFunction> found;
        for (const SourceFile& file : m_unit.own_files) {
            for (const CFunction& function : c_functions_in(file)) {
                const auto is_its_line = [&](const OwnLine& line) {
                    return line.key.line == function.place().line &&
                           m_system.same_file(line.key.file, file.path);
                };
                if (function.name() == name &&
                    std::ranges::any_of(host_text(m_unit.compilation, m_context).lines, is_its_line))
                    found.push_back(function);
            }
        }
        return found;
    }

    std::vector<CFunction> exported_from(const Strings& paths, const std::string& name) const {
        const bool has_main = !compiled_definitions("main").empty();
        std::vector<CFunction> found;
        for (const std::string& path : paths) {
            if (!is_c_family_source(path) || m_system.same_file(path, m_unit.source()) ||
                !contains(m_system.read_or_empty(path).bytes, name))
                continue;
            const std::vector<CFunction> functions =
                c_functions_in(m_context.file(m_system.relative_path(path, ".")));
            // Two sources with a main are two programs.
            if (has_main && is_in("main", functions, &CFunction::name))
                continue;
            append(found, filtered(functions, [&](const CFunction& function) {
                       return function.name() == name && !function.is_static();
                   }));
        }
        return found;
    }

    std::optional<CFunction> function_around(const Diagnostic& error) const {
        Place place{error.file, error.line};
        if (!error.expansions.empty())
            place = error.expansions.back();
        for (const CFunction& function : c_functions_in(m_context.file(place.file)))
            if (function.spans_line(place.line) && m_evidence.is_project_file(place.file))
                return function;
        return std::nullopt;
    }

    // Then its text is its type in any source, also in one that compiles only with its own options or
    // repairs.
    bool has_builtin_types(const CFunction& definition) const {
        const std::optional<Strings> keywords = definition.builtin_types();
        const auto redefines_one = [&](const std::string& path) {
            const Contents text = m_system.read_or_empty(path);
            return std::ranges::any_of(*keywords, [&](const std::string& word) {
                return contains(text.bytes, "define " + word + " ") ||
                       contains(text.bytes, "define " + word + "\t");
            });
        };
        return keywords && std::ranges::none_of(m_project, redefines_one);
    }

    // With the caller's options, since its own are unknown.
    Compilation compilation_of(const std::string& source) const {
        Compilation compilation = m_unit.compilation;
        compilation.source = source;
        compilation.language.clear();
        compilation.edits.clear();
        if (compilation.kind() == InputKind::c)
            return compilation;
        compilation.options.clear();
        for (const Argument& argument : m_unit.compilation.command().arguments)
            if (is_one_of(argument.option, Option::define, Option::include_folder, Option::host_compiler))
                append(compilation.options, argument.words);
        if (compilation.kind() == InputKind::cuda) {
            compilation.compiler = m_evidence.toolkit.nvcc;
            compilation.dialect = Dialect::nvcc;
            append(compilation.options, {"-allow-unsupported-compiler", "-std=c++17"});
        }
        return compilation;
    }

    Assessment compare_with(const CFunction& definition, const TypeShape& declared) const {
        const std::string place = definition.place().text();
        const Compilation compilation = compilation_of(definition.file->path);
        // If the prototype does not fit the definition, the compiler rejects it there.
        const auto types = probe_types(compilation, {definition.prototype()},
                                       {fmt::format("&{}", definition.name())}, m_context);
        if (!types)
            return not_proven(fmt::format("{} does not compile with this command's options", place));
        if (compare(declared, types->at(0).parts.at(0)) == Agreement::different)
            return contradiction(fmt::format("its types here would differ from those at {}", place), "");
        const bool has_same_options = m_system.is_among(compilation.source, m_context.typed.sources());
        if (!has_same_options && !definition.builtin_types() &&
            std::ranges::any_of(m_context.unit(compilation).own_files, has_types_under_option))
            return not_proven(fmt::format("a -D could change the types at {}", place));
        return {};
    }

    // A source nearby may never be linked. The call then goes to the C library's function of that name.
    Assessment compare_with_library(const std::string& name, const TypeShape& declared) const {
        const std::optional<DeclaringHeader> library = header_declaring(name, nullptr, m_context);
        if (!library)
            return {};
        const std::string text = fmt::format("#define _GNU_SOURCE\n#include <{}>\n", library->header);
        const Compilation header = with_source_text(m_unit.compilation, "library", text, m_context);
        const auto types = probe_types(header, {}, {"&" + name}, m_context);
        if (!types || compare(declared, types->at(0).parts.at(0)) != Agreement::different)
            return {};
        return not_proven(
            fmt::format("the link may take the library's, which has other types in <{}>", library->header));
    }

    const TranslationUnit& m_unit;
    const CompileEvidence& m_evidence;
    const CompileContext& m_context;
    System& m_system;
    Strings m_project;
};

Finding add_prototypes(const std::vector<UndeclaredCall>& calls, const PrototypePlanner& planner,
                       const TranslationUnit& unit, const CompileContext& context) {
    const Strings names = mapped(calls, [](const UndeclaredCall& call) { return call.error.unknown_name; });
    const std::optional<std::vector<ReplaceSpan>> edits = planner.insertions(calls);
    std::optional<std::vector<TypeShape>> addresses;
    if (edits)
        addresses = probe_types(with_spans(unit.compilation, *edits, context.system), {},
                                mapped(names, [](const std::string& name) { return "&" + name; }), context);
    if (!addresses)
        return refusal_of_call(
            calls[0].error,
            fmt::format("the source does not compile with the real types of {}", some_of(names)));

    Finding finding{.verdict = Verdict::repair,
                    .topic = Topic::lax_c,
                    .headline = fmt::format("declared {} in {}", some_of(names), unit.source()),
                    .plan = {.fixes = {edits->begin(), edits->end()}, .only_source = unit.source()}};
    for (size_t i = 0; i < calls.size(); i++) {
        const Diagnostic& error = calls[i].error;
        const Assessment assessment = planner.assess(calls[i], (*addresses)[i].parts.at(0));
        if (assessment.grade == Grade::contradicted)
            return refusal_of_call(error, assessment.objection);
        if (assessment.grade == Grade::assumed)
            finding.assumption =
                fmt::format("{} has those types, although {}", names[i], assessment.objection);
        finding.reasons.push_back(fmt::format("{} calls {} without a declaration, and {} defines it",
                                              error.place(), names[i],
                                              calls[i].definitions[0].place().text()));
        finding.errors.push_back(error.number);
    }
    finding.reasons = shortened(finding.reasons, 3);
    return finding;
}

} // namespace

Findings declare_own_functions(const CompileEvidence& evidence) {
    const auto [unit, errors] = lax_errors_of(LaxFault::undeclared_function, evidence);
    if (!unit)
        return {};
    const PrototypePlanner planner(*unit, evidence);
    Findings findings;
    std::vector<UndeclaredCall> calls;
    Strings seen;
    for (const Diagnostic& error : errors) {
        if (is_in(error.unknown_name, seen))
            continue;
        seen.push_back(error.unknown_name);
        UndeclaredCall call = planner.call_for(error);
        if (!call.definitions.empty())
            calls.push_back(std::move(call));
        else if (findings.empty() && !header_declaring(error.unknown_name, nullptr, evidence.context))
            findings.push_back(
                refusal_of_call(error, "no source of the project defines it, so its types are unknown"));
    }
    if (!calls.empty())
        findings.push_back(add_prototypes(calls, planner, *unit, evidence.context));
    return findings;
}

// Under -std=c99, <string.h> hides strdup. Without _GNU_SOURCE, <stdio.h> hides asprintf.
Findings reveal_library_functions(const CompileEvidence& evidence) {
    const LaxErrors undeclared = lax_errors_of(LaxFault::undeclared_function, evidence);
    if (!undeclared.unit)
        return {};
    const TranslationUnit& unit = *undeclared.unit;
    const DefineMacro macros[] = {{"_DEFAULT_SOURCE"}, {"_GNU_SOURCE"}, {"_XOPEN_SOURCE", "700"}};
    for (const DefineMacro& macro : macros) {
        const Strings option{fmt::format("-D{}={}", macro.name, macro.value.value_or("1"))};
        const std::vector<Diagnostic> left = errors_of_trial(unit.compilation, option, evidence.context);
        const std::vector<Diagnostic> gone = filtered(undeclared.errors, [&](const Diagnostic& error) {
            return !is_in(error.unknown_name, left, &Diagnostic::unknown_name);
        });
        if (gone.empty() || is_in("", left, &Diagnostic::file) ||
            function_changed_by(option, unit, evidence.context))
            continue;
        // The project's own function of that name may have other types.
        const PrototypePlanner planner(unit, evidence);
        const auto is_own = [&](const Diagnostic& call) {
            return !planner.call_for(call).definitions.empty();
        };
        if (std::ranges::any_of(gone, is_own))
            return {};
        const Diagnostic& error = gone[0];
        return {{.verdict = Verdict::repair,
                 .topic = Topic::lax_c,
                 .reasons = {fmt::format("{} calls {}, which the C library declares only with that macro",
                                         error.place(), error.unknown_name)},
                 .plan = {.fixes = {macro}, .only_source = unit.source()},
                 .errors = mapped(gone, &Diagnostic::number)}};
    }
    return {};
}

} // namespace cudacc
