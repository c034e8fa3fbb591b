// The one check of every compile repair. That an error went away shows nothing, so the source is preprocessed
// with the repair and without it, for the host and each GPU, and the project's own text is compared. Equal
// text is proof. What a difference means depends on the kind of repair, and each kind has a file here.
#pragma once

#include "repair/proof/preprocessing.h"
#include "source/text_changes.h"

namespace cudacc {

// How a repair can reach the project's text.
enum class TextEffect {
    declarations, // a forced header or a macro
    dialect,      // a standard, a language or another compiler
    architecture, // __CUDA_ARCH__
};

// One source, with and without its repairs of one kind.
class Comparison {
public:
    // Nothing if the source has no such repair, or if its compile is sure to fail again. Then this check is
    // repeated after the next repair.
    static std::optional<Comparison> of(TextEffect effect, const CompileEvidence& evidence);

    // For a source that changes although no repair of that kind touches it. Both sides have the same command,
    // and a pass stands for the old one. The finding says what has happened.
    static std::optional<Comparison> of_unrepaired(const Finding& change, const Compilation& after,
                                                   const CompileEvidence& evidence);

    const CompileEvidence& evidence;
    Findings repairs;
    Compilation before;
    Compilation after;
    // Without the repairs of any kind.
    Compilation original;
    std::vector<PreprocessorPass> passes;

    const PreprocessorRun& run_before(const PreprocessorPass& pass) const;
    const PreprocessorRun& run_after(const PreprocessorPass& pass) const;
    // These cost less, and may lack the code of installed headers (own_text.h).
    const PreprocessorRun& own_text_before(const PreprocessorPass& pass) const;
    const PreprocessorRun& own_text_after(const PreprocessorPass& pass) const;

    // The repairs stand only under that assumption.
    Finding doubt(const std::string& reason, const std::string& assumption, const std::string& advice) const;
    // For a run of the preprocessor that did not reach the end.
    Finding doubt_for_lack_of_text() const;

    // Compiles text from as_source with the repaired command's options, and with all warnings.
    Captured compile_text(const std::string& text, const PreprocessorPass& pass, const Strings& more) const;
    // The control of such a trial: whether the repaired source itself has errors.
    bool fails_anyway() const;

private:
    bool is_sure_to_fail() const;
};

// Writes preprocessed text to that file in scratch, and compiles it in place of the compilation's source.
Captured compile_in_place_of(const Compilation& compilation, const std::string& name, const std::string& text,
                             const Strings& more, const CompileContext& context);

} // namespace cudacc
