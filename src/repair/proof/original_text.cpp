#include "repair/proof/original_text.h"

#include "repair/proof/own_text.h"
#include "repair/proof/successions.h"

namespace cudacc {
namespace {

std::vector<PreprocessorPass> original_passes(const Comparison& comparison, const PreprocessorPass& pass) {
    if (pass.side == Side::host)
        return {pass};
    std::vector<PreprocessorPass> passes;
    for (const Succession& succession :
         successions_between(comparison.original, comparison.after, comparison.evidence.context)) {
        if (succession.pass.target != pass.target)
            continue;
        // Without a launcher that is the same text, and the list of headers may have its run already.
        const bool is_same =
            succession.old_value == succession.new_value && comparison.after.launcher.empty();
        passes.push_back(is_same ? pass : succession.old_pass());
    }
    return passes;
}

} // namespace

std::vector<const Preprocessed*> unchanged_originals(const Comparison& comparison,
                                                     const PreprocessorPass& pass) {
    if (comparison.original.kind() != comparison.after.kind())
        return {};
    const PreprocessorRun& repaired = comparison.own_text_after(pass);
    std::vector<const Preprocessed*> originals;
    for (const PreprocessorPass& old_pass : original_passes(comparison, pass)) {
        const PreprocessorRun& original =
            own_text(comparison.original, old_pass, comparison.evidence.context);
        if (!original.is_whole || !repaired.is_whole ||
            !changes_between(original.text, repaired.text).empty())
            return {};
        originals.push_back(&original.text);
    }
    return originals;
}

} // namespace cudacc
