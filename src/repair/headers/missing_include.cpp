// Old code often got a header by way of another, which no longer includes it. The header that declares the
// unknown name is forced with -include, unless the project has such a name too. Where no error names
// such a name, hidden_includes.h and declared_types.h look further.
#include "repair/headers/declared_types.h"
#include "repair/headers/error_trial.h"
#include "repair/headers/forced_headers.h"
#include "repair/headers/forgotten_names.h"
#include "repair/headers/hidden_includes.h"
#include "repair/headers/redirected_functions.h"
#include "repair/proof/preprocessing.h"
#include "source/name_uses.h"

namespace cudacc {
namespace {

// A lost name, and the project's own of that name in a file that the unit does not include.
struct LostInclude : LostName {
    std::optional<ForgottenName> own = {};
    // No table tells which macros configure the header's library.
    bool is_of_other_library = false;

    // C's call without a declaration has always gone to the library's function.
    bool is_implicit_call() const { return error.message.ends_with("implicit-function-declaration]"); }

    std::string problem() const {
        if (is_enclosed)
            return fmt::format("<{}> is first included inside a namespace, which hides its names from {}",
                               name, error.place());
        return fmt::format("{} uses {} without including its header", error.place(), name);
    }
};

// A forgotten variable named `pause` or `array` is no lost include. The name may also come from a macro.
bool is_used_as_variable(const SourceFile& file, const Diagnostic& error) {
    bool is_on_line = false;
    for (size_t i = 0; i < file.tokens.size(); i++) {
        if (file.tokens[i].line != error.line || file.tokens[i].text != error.unknown_name)
            continue;
        if (is_one_of(file.text_at(i + 1), "(", "<"))
            return false;
        is_on_line = true;
    }
    return is_on_line;
}

std::optional<DeclaringHeader> header_for(const std::string& name, const Diagnostic& error,
                                          const CompileEvidence& evidence) {
    // Listing the unit's headers runs the preprocessor, and only Thrust's names need that.
    if (name.starts_with("thrust::"))
        return header_declaring(name, evidence.unit_of(error), evidence.context);
    return header_declaring(name, nullptr, evidence.context);
}

std::optional<LostName> lost_name(const CompileEvidence& evidence, const Diagnostic& error) {
    for (const std::string& name : error.possible_names()) {
        const std::optional<DeclaringHeader> declared = header_for(name, error, evidence);
        if (!declared || !evidence.unit_of(error))
            continue;
        if (error.owner.empty()) {
            if (own_plain_declaration(*evidence.unit_of(error), error.unknown_name, error.open_namespaces))
                return std::nullopt;
            const bool needs_call = declared->is_applied || name.starts_with("thrust::");
            if (needs_call && is_used_as_variable(evidence.context.file(error.file), error))
                return std::nullopt;
        }
        return LostName{error, name, *declared};
    }
    return std::nullopt;
}

Finding force_lost_headers(const TranslationUnit& unit, const std::vector<LostInclude>& lost,
                           System& system) {
    Finding finding{
        .verdict = Verdict::repair, .topic = Topic::missing_include, .plan = {.only_source = unit.source()}};
    Strings headers;
    SourceEdits edits;
    for (const LostInclude& one : lost) {
        const std::string& header = one.declared.header;
        if (((one.declared.is_everyday && !one.is_implicit_call()) || one.own) && !finding.assumption)
            finding.assumption =
                fmt::format("{} is the one of <{}>, and no name of the project's own", one.name, header);
        // Each file needs the line itself, since another source may include only that one.
        if (one.is_enclosed)
            add_once(edits, SourceEdit(AddInclude{unit.source(), {header}, AddInclude::before_all}));
        else
            add_once(edits, SourceEdit(include_for(unit, one.error, {header}, system)));
        finding.errors.push_back(one.error.number);
        if (is_in(header, headers))
            continue;
        headers.push_back(header);
        finding.plan.add(ForceHeader{{header}});
        finding.reasons.push_back(one.problem());
    }
    finding.lasting = edits;
    return finding;
}

// An undeclared call reached the function of its very name. If the headers would redirect it, this is the
// macro that stops them, or a refusal.
std::optional<Finding> keeping_called_functions(const TranslationUnit& unit,
                                                const std::vector<LostInclude>& lost,
                                                const CompileContext& context) {
    Strings options;
    for (const LostInclude& one : lost) {
        // A source that lacks one of its types or constants as well did once have the header.
        const auto shows_lost_header = [&](const LostInclude& other) {
            return other.declared.header == one.declared.header && !other.is_implicit_call();
        };
        if (std::ranges::none_of(lost, shows_lost_header))
            append(options, {"-include", one.declared.header});
    }
    if (options.empty())
        return std::nullopt;
    const std::optional<std::string> function = function_changed_by(options, unit, context);
    if (!function)
        return std::nullopt;

    const std::string problem =
        fmt::format("with its header and these options, {} in {} would call another function than before",
                    *function, unit.source());
    for (const char* macro : {"_DEFAULT_SOURCE", "_GNU_SOURCE"}) {
        Strings with_macro = options;
        with_macro.push_back(fmt::format("-D{}", macro));
        if (!function_changed_by(with_macro, unit, context))
            return Finding{.verdict = Verdict::repair,
                           .topic = Topic::missing_include,
                           .reasons = {problem},
                           .plan = {.fixes = {DefineMacro{macro}}, .only_source = unit.source()}};
    }
    return Finding{Verdict::refusal, Topic::missing_include, problem, {"declare the one that you mean"}};
}

bool is_newer_than_standard(const DeclaringHeader& declared, const TranslationUnit& unit,
                            const CompileContext& context) {
    if (declared.year == 0)
        return false;
    const int standard = standard_in_force(unit.compilation, context);
    return standard > 0 && declared.year > standard;
}

std::optional<Finding> refusal_to_include(const CompileEvidence& evidence, const TranslationUnit& unit,
                                          const LostInclude& lost) {
    const std::string& header = lost.declared.header;
    const auto refusal = [](const std::string& headline, const std::string& advice) {
        return Finding{Verdict::refusal, Topic::missing_include, headline, {advice}};
    };
    if (is_newer_than_standard(lost.declared, unit, evidence.context)) {
        const int year = lost.declared.year % 100;
        return refusal(fmt::format("{}: {} came with C++{}", lost.error.place(), lost.name, year),
                       fmt::format("include <{}>, and compile with -std=c++{}", header, year));
    }
    if (lost.own && lost.own->is_certain)
        return refusal(lost.problem(),
                       fmt::format("both <{}> and {} have one: include the file that you mean", header,
                                   lost.own->place.text()));
    std::optional<std::string> objection = objection_to_forcing(header, unit, evidence.context.system);
    if (!objection && lost.is_of_other_library)
        objection = macro_read_by(header, unit, evidence.context);
    if (objection)
        return refusal(lost.problem(), fmt::format("write #include <{}> there: {}", header, *objection));
    return std::nullopt;
}

std::vector<LostName> names_in_errors(const CompileEvidence& evidence) {
    std::vector<LostName> names;
    std::set<std::string> seen;
    for (const Diagnostic& error : evidence.errors) {
        if (!seen.insert(error.file + error.qualified_name()).second)
            continue;
        if (const std::optional<LostName> lost = lost_name(evidence, error))
            names.push_back(*lost);
    }
    return names;
}

// Trials need a compiler that has really run, and has read the whole source.
std::vector<LostName> names_behind_errors(const CompileEvidence& evidence,
                                          decltype(find_hidden_includes) search) {

    if (evidence.errors.empty() || !evidence.run.foreseen.empty() ||
        std::ranges::any_of(evidence.errors, ends_compile))
        return {};
    const TranslationUnit* unit = evidence.unit_of(evidence.errors[0]);
    if (!unit || !unit->is_complete || !unit->compilation.is_in_c_family())
        return {};
    const auto is_of_unit = [&](const Diagnostic& error) { return evidence.unit_of(error) == unit; };
    return search(*unit, filtered(evidence.errors, is_of_unit), evidence);
}

} // namespace

Findings add_missing_includes(const CompileEvidence& evidence) {
    std::vector<LostName> names = names_in_errors(evidence);
    if (names.empty())
        names = names_behind_errors(evidence, find_hidden_includes);
    const bool is_of_other_library = names.empty();
    if (is_of_other_library)
        names = names_behind_errors(evidence, find_defining_headers);

    Findings findings;
    std::map<const TranslationUnit*, std::vector<LostInclude>> by_unit;
    std::map<const TranslationUnit*, ForgottenNames> projects;
    Strings refused;
    for (const LostName& name : names) {
        LostInclude lost{name, {}, is_of_other_library};
        const std::string& header = lost.declared.header;
        if (is_in(header, refused))
            continue;
        const TranslationUnit& unit = *evidence.unit_of(lost.error);
        // std::log is the library's, whatever the project declares.
        if (lost.error.owner.empty() && !lost.is_enclosed) {
            const ForgottenNames& project = projects.try_emplace(&unit, unit, evidence).first->second;
            lost.own = project.find(lost.error.unknown_name, header);
        }
        if (std::optional<Finding> refusal = refusal_to_include(evidence, unit, lost)) {
            refused.push_back(header);
            findings.push_back(*refusal);
        } else if (!is_in(header, unit.compilation.options)) {
            by_unit[&unit].push_back(lost);
        }
    }
    for (const auto& [unit, lost] : by_unit) {
        const std::optional<Finding> keeping = keeping_called_functions(*unit, lost, evidence.context);
        if (!keeping || keeping->is_repair())
            findings.push_back(force_lost_headers(*unit, lost, evidence.context.system));
        if (keeping)
            findings.push_back(*keeping);
    }
    return findings;
}

} // namespace cudacc
