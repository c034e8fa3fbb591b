// After `using namespace std`, the project's global `size`, `data` or `byte` is ambiguous once the library
// has that name too. Until then each such use meant the project's, and ::size says so.
//
// The compiler names the lines. A use that finds a local variable or a member is not ambiguous, and stays.
#include "repair/headers/error_trial.h"
#include "repair/headers/library_headers.h"
#include "source/name_uses.h"
#include "source/top_level_names.h"
#include "tables/errors.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// "" unless the lookup of a name has failed, as opposed to the choice among overloads.
std::string ambiguous_name(const Diagnostic& error) {
    static const Regex form("^(reference to )?'([A-Za-z_0-9]+)' is ambiguous$");
    const std::optional<Strings> groups = form.search(error.message);
    // Two base classes can cause that error too.
    if (!groups || (!error.notes.empty() && !contains(error.notes, "std::")))
        return "";
    return groups->back();
}

// gcc does not say why it rejects the argument in vector<byte>. These are guesses, for a trial to confirm.
Strings template_arguments_at(const Diagnostic& error, const CompileContext& context) {
    if (!matches("template argument * is invalid", error.message))
        return {};
    const SourceFile& file = context.file(error.file);
    Strings names;
    for (size_t i = 0; i < file.tokens.size(); i++)
        if (file.tokens[i].line == error.line && is_one_of(file.text_at(i - 1), "<", ",", "const") &&
            is_one_of(file.text_at(i + 1), ">", ",", "*"))
            add_once(names, std::string(file.text_at(i)));
    return names;
}

// An earlier standard mends all sources without an edit. The toolkit's C++ libraries rule it out.
bool is_left_to_earlier_standard(const Diagnostic& error, const TranslationUnit& unit) {
    const auto needs_later_standard = [](const std::string& path) {
        return contains(path, "/thrust/") || contains(path, "/cub/") || contains(path, "/cuda/std/");
    };
    const auto fits = [&](const StandardRule& rule) {
        return Regex(rule.error).search(error.message).has_value();
    };
    return !Standard::named_in(unit.compilation.command()) &&
           std::ranges::none_of(unit.paths, needs_later_standard) &&
           std::ranges::any_of(error_tables().earlier_standards, fits);
}

bool is_std_name_without_risk(const std::string& name, const CompileContext& context) {
    const std::optional<DeclaringHeader> declared = header_declaring("std::" + name, nullptr, context);
    return declared && !is_stream_name(*declared);
}

// Empty if a namespace of the project's has the name too.
std::vector<Place> global_declarations(const std::string& name, const TranslationUnit& unit) {
    std::vector<Place> places;
    for (const SourceFile& file : unit.own_files) {
        for (const TopLevelName& declared : top_level_names(file, name)) {
            if (!declared.outer_namespace.empty() || declared.macro_body)
                return {};
            places.push_back(declared.place);
        }
    }
    return places;
}

// Nothing if the uses on the line may differ in meaning: in a macro, or on both sides of a scope's end.
Fixes qualifications_on_line(const std::string& name, const SourceFile& file, int line,
                             const std::vector<Place>& declarations) {
    Fixes edits;
    bool has_left_scope = false;
    for (size_t i = 0; i < file.tokens.size(); i++) {
        const Token& token = file.tokens[i];
        if (token.line != line)
            continue;
        has_left_scope |= token.text == "}" && !edits.empty();
        if (token.text != name || is_one_of(file.text_at(i - 1), ".", "->", "::") ||
            is_in(token.span(), declarations, &Place::span))
            continue;
        if (token.in_directive || has_left_scope)
            return {};
        const bool touches_colon = token.offset > 0 && file.contents.bytes[token.offset - 1] == ':';
        edits.emplace_back(ReplaceSpan{file.place_of(token), name, (touches_colon ? " ::" : "::") + name});
    }
    return edits;
}

std::optional<Finding> qualify_name(const std::string& name, const std::vector<Diagnostic>& errors,
                                    const CompileEvidence& evidence) {
    const TranslationUnit* unit = evidence.unit_of(errors[0]);
    if (!unit || !is_std_name_without_risk(name, evidence.context) || may_be_pasted_or_quoted(*unit, name))
        return std::nullopt;
    for (const Diagnostic& error : evidence.errors)
        if (is_left_to_earlier_standard(error, *unit))
            return std::nullopt;
    const std::vector<Place> declarations = global_declarations(name, *unit);
    if (declarations.empty())
        return std::nullopt;

    Plan plan{.only_source = unit->source()};
    for (const Diagnostic& error : errors) {
        if (evidence.unit_of(error) != unit)
            continue;
        const auto is_in_file = [&](const Place& place) { return place.file == error.file; };
        const Fixes edits = qualifications_on_line(name, evidence.context.file(error.file), error.line,
                                                   filtered(declarations, is_in_file));
        if (edits.empty() || !evidence.is_project_file(error.file))
            return std::nullopt;
        for (const Fix& edit : edits)
            add_once(plan.fixes, edit);
    }
    // If the compiler has not called a line ambiguous, the trial must show that it was.
    const std::vector<Diagnostic> guesses =
        filtered(errors, [](const Diagnostic& error) { return ambiguous_name(error).empty(); });
    ErrorTrial trial(unit->compilation, evidence);
    const bool is_mended = guesses.empty() ? trial.mends(errors, plan.fixes)
                                           : trial.mends(guesses, plan.fixes, ErrorTrial::Lines::each);
    if (!is_mended)
        return std::nullopt;
    return Finding{.verdict = Verdict::repair,
                   .topic = Topic::macro_clash,
                   .reasons = {fmt::format("{} declares {}, and `using namespace std` now brings in another",
                                           declarations[0].text(), name)},
                   .plan = plan,
                   // A declaration with an ambiguous type causes many more.
                   .errors = evidence.all_errors()};
}

} // namespace

Findings qualify_ambiguous_names(const CompileEvidence& evidence) {
    std::map<std::string, std::vector<Diagnostic>> errors_by_name;
    for (const Diagnostic& error : evidence.errors) {
        const std::string name = ambiguous_name(error);
        if (!name.empty())
            errors_by_name[name].push_back(error);
        for (const std::string& argument : template_arguments_at(error, evidence.context))
            errors_by_name[argument].push_back(error);
    }
    Findings findings;
    for (const auto& [name, errors] : errors_by_name)
        if (const std::optional<Finding> finding = qualify_name(name, errors, evidence))
            findings.push_back(*finding);
    return findings;
}

} // namespace cudacc
