// A forced header or a macro is meant to supply what the source lacks. It must not also switch one of the
// source's conditionals, as <stdlib.h> does to #ifdef BIG_ENDIAN, or take over one of its calls.
#include "repair/proof/original_text.h"
#include "repair/proof/renaming.h"
#include "repair/proof/rival_functions.h"

namespace cudacc {
namespace {

constexpr const char* k_include_by_hand =
    "write the #include in the source, below the code that it must not reach";

// The pass that renames has looked for the project's own uses of both names, but only where a file spells
// them.
std::optional<Finding> judge_pasted_names(const Comparison& comparison, const Preprocessed& before) {
    for (const DefineMacro& renaming : renamings_among(comparison.repairs))
        for (const std::string& name : {renaming.name, renaming.value.value_or("")})
            if (const std::optional<Place> namesake = pasted_namesake(before, name))
                return comparison.doubt(
                    fmt::format("a macro at {} pastes {} together, which may be the project's own",
                                namesake->text(), name),
                    fmt::format("every {} is CUDA's", name), "write the new name where CUDA's is meant");
    return std::nullopt;
}

std::optional<Finding> judge_new_macros(const Comparison& comparison, const Preprocessed& before,
                                        const Preprocessed& after) {
    // Where the toolkit has the name too, the macro is there to keep the two apart.
    for (const auto& [name, place] : before.own_callables)
        if (after.macros.contains(name) && !before.macros.contains(name) &&
            !contains(before.forced_text, fmt::format(" {}(", name)))
            return comparison.doubt(fmt::format("{} declares {}, which becomes a macro", place.text(), name),
                                    "the macro means the same", "rename yours");
    return std::nullopt;
}

bool keeps_text_and_names(const Comparison& comparison, const PreprocessorPass& pass) {
    const std::vector<const Preprocessed*> originals = unchanged_originals(comparison, pass);
    return !originals.empty() && std::ranges::none_of(originals, [&](const Preprocessed* original) {
        return judge_pasted_names(comparison, *original) ||
               judge_new_macros(comparison, *original, comparison.own_text_after(pass).text);
    });
}

std::optional<Finding> judge_declarations(const Comparison& comparison, const PreprocessorPass& pass) {
    if (keeps_text_and_names(comparison, pass))
        return std::nullopt;
    const PreprocessorRun& before = comparison.run_before(pass);
    const PreprocessorRun& after = comparison.run_after(pass);
    if (!before.is_whole || !after.is_whole)
        return comparison.doubt_for_lack_of_text();

    if (std::optional<Finding> doubt = judge_pasted_names(comparison, before.text))
        return doubt;
    const std::vector<DefineMacro> renamings = renamings_among(comparison.repairs);
    std::vector<TextChange> changes = changes_between(before.text, after.text);
    std::erase_if(changes, [&](const TextChange& change) {
        return differ_by_renaming(tokens_of(change.before), tokens_of(change.after), renamings);
    });
    if (!changes.empty())
        return comparison.doubt(
            fmt::format("that changes the code at {}, through a macro that the project tests or defines",
                        changes[0].place().text()),
            "the changed code is what its author meant", k_include_by_hand);
    return judge_new_macros(comparison, before.text, after.text);
}

} // namespace

Findings prove_declarations(const CompileEvidence& evidence) {
    const std::optional<Comparison> comparison = Comparison::of(TextEffect::declarations, evidence);
    if (!comparison)
        return {};
    for (const PreprocessorPass& pass : comparison->passes)
        if (const std::optional<Finding> doubt = judge_declarations(*comparison, pass))
            return {*doubt};

    const std::optional<RivalFunction> rival = find_rival_function(*comparison);
    if (!rival)
        return {};
    return {
        comparison->doubt(fmt::format("{} declares {}, and so does the header; {}", rival->own.text(),
                                      rival->name, rival->reason),
                          fmt::format("no call that is meant for your {} goes to the header's", rival->name),
                          "rename yours, or write the #include in the source, below its calls")};
}

} // namespace cudacc
