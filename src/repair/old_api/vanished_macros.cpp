// A macro that a library no longer defines is no error in an #if: the test silently takes the other branch.
// cccl_macros.h defines those of CUB and Thrust again.
//
// A forced header comes first, but the library defined them only from its own #include on. So the
// preprocessor is asked about each test: whether it is reached, whether the macro is missing there, and
// whether the library has been read by then.
#include "repair/old_api/runtime_calls.h"
#include "repair/proof/preprocessing.h"
#include "source/name_uses.h"
#include "tables/silent_changes.h"
#include "util/paths.h"
#include "util/pattern.h"

#include <set>

namespace cudacc {
namespace {

constexpr const char* k_cccl_macros_header = "cccl_macros.h";

// One of those macros in a condition, or in the body of another macro.
struct MacroUse {
    const VanishedMacros* library = nullptr;
    std::string_view name;
    Place place;
    // Of the directive's # or, for an #elif, of its #if's.
    size_t offset = 0;
    bool is_condition = false;

    std::string problem() const {
        return fmt::format("{} depends on {}, which this toolkit no longer defines", place.text(), name);
    }
};

const VanishedMacros* library_that_had(const Token& token) {
    if (!contains(token.text, "CUB_") && !contains(token.text, "THRUST_"))
        return nullptr;
    return find_first(silent_change_tables().vanished_macros,
                      [&](const VanishedMacros& row) { return matches_any(row.names, token.text); });
}

void add_macro_uses(const SourceFile& file, std::vector<MacroUse>& uses) {
    std::vector<size_t> open_conditionals;
    for (const Directive& directive : file.directives()) {
        size_t offset = file.tokens[directive.position].offset;
        const bool is_alternative = directive.name.starts_with("elif") && !open_conditionals.empty();
        const bool is_condition = is_alternative || directive.name.starts_with("if");
        if (is_alternative)
            offset = open_conditionals.back();
        else if (is_condition)
            open_conditionals.push_back(offset);
        else if (directive.name == "endif" && !open_conditionals.empty())
            open_conditionals.pop_back();

        if (!is_condition && directive.name != "define")
            continue;
        for (const Token& token : directive.arguments)
            if (const VanishedMacros* library = library_that_had(token))
                uses.push_back({library, token.text, file.place_of(token), offset, is_condition});
    }
}

std::string too_early_token(size_t use) {
    return fmt::format("cudacc_before_library_{}", use);
}

std::string missing_macro_token(size_t use) {
    return fmt::format("cudacc_missing_macro_{}", use);
}

// The preprocessor leaves one of those tokens if it gets to the use, and the macro is undefined there.
std::string test_ahead_of(const MacroUse& use, size_t number) {
    return fmt::format("#ifndef {}\n#ifndef {}\n{}\n#elif {} >= {}\n{}\n#endif\n#endif\n", use.name,
                       use.library->version, too_early_token(number), use.library->version,
                       use.library->gone_in, missing_macro_token(number));
}

// Those that any pass of the preprocessor leaves.
std::set<std::string_view> tokens_left_by_tests(const std::vector<MacroUse>& uses, Compilation compilation,
                                                const CompileContext& context) {
    std::map<std::pair<std::string, size_t>, std::string> tests;
    for (size_t i = 0; i < uses.size(); i++)
        tests[{uses[i].place.file, uses[i].offset}] += test_ahead_of(uses[i], i);
    for (const auto& [place, text] : tests)
        compilation.edits.push_back({.file = in_folder(context.system.working_folder(), place.first),
                                     .offset = place.second,
                                     .old_text = "",
                                     .new_text = text,
                                     .must_be_read = false});
    std::set<std::string_view> tokens;
    for (const PreprocessorPass& pass : passes_of(compilation, context))
        for (const OwnLine& line : preprocess(compilation, pass, context).text.lines)
            for (const Token& token : line.tokens)
                if (token.text.starts_with("cudacc_"))
                    tokens.insert(token.text);
    return tokens;
}

bool has_library_without_macro(const MacroUse& use, const Compilation& compilation,
                               const CompileContext& context) {
    const Preprocessed& text = preprocess(compilation, passes_of(compilation, context)[0], context).text;
    const Macro& version = text.macro(use.library->version);
    return !version.definitions.empty() && leading_number(version.definitions[0]) >= use.library->gone_in;
}

std::optional<Finding> judge_macro_uses(const std::vector<MacroUse>& uses, const Compilation& compilation,
                                        const CompileContext& context) {
    const std::set<std::string_view> tokens = tokens_left_by_tests(uses, compilation, context);
    const TranslationUnit& unit = context.unit(compilation);
    std::vector<MacroUse> missed;
    // Why the header would define a macro where the library did not.
    std::string objection;
    for (size_t i = 0; i < uses.size(); i++) {
        const MacroUse& use = uses[i];
        const bool is_early = tokens.contains(too_early_token(i));
        if (!is_early && !tokens.contains(missing_macro_token(i)))
            continue;
        // A project that has its own definition does not count on the library's.
        if (const std::optional<Place> own = macro_definition(unit, {std::string(use.name)}))
            objection = fmt::format("{} defines {} itself", own->text(), use.name);
        else if (is_early && use.is_condition)
            objection = fmt::format("{} tests {} before the library is included", use.place.text(), use.name);
        else if (has_library_without_macro(use, compilation, context))
            missed.push_back(use);
    }
    if (missed.empty())
        return std::nullopt;
    for (const MacroUse& use : missed)
        if (!use.library->advice.empty())
            return Finding{Verdict::refusal, Topic::silent_change, use.problem(), {use.library->advice}};

    const Header header = Header::shipped(k_cccl_macros_header);
    const std::string problem = missed[0].problem();
    if (!objection.empty())
        return Finding{Verdict::refusal,
                       Topic::silent_change,
                       problem,
                       {fmt::format("take its definition from {}; cudacc cannot force that header, since {}",
                                    header.name, objection)}};
    // The header is meant to change the preprocessed text, and defines nothing but those macros.
    return Finding{.verdict = Verdict::repair,
                   .topic = Topic::silent_change,
                   .headline = "brought back the macros that CUB and Thrust no longer define",
                   .reasons = {problem},
                   .plan = {.fixes = {ForceHeader{header}}},
                   .is_in_baseline = true};
}

} // namespace

Findings restore_cccl_macros(const CompileEvidence& evidence) {
    const Compilation& compilation = evidence.compilations.all.at(0);
    const CompileContext& context = evidence.context;
    if (!compilation.is_in_c_family() || has_compat_header(compilation, k_cccl_macros_header, context))
        return {};
    std::vector<MacroUse> uses;
    for (const SourceFile& file : context.unit(compilation).own_files)
        add_macro_uses(file, uses);
    // A project's own copy of an older library has many uses, and has the macros too.
    const auto may_be_missed = [&](const MacroUse& use) {
        return has_library_without_macro(use, compilation, context);
    };
    if (std::ranges::none_of(uses, may_be_missed))
        return {};
    if (const std::optional<Finding> finding = judge_macro_uses(uses, compilation, context))
        return {*finding};
    return {};
}

} // namespace cudacc
