// Many errors do not say what is wrong, so a change is only a guess until the compiler has tried it. The
// source may have other faults too. So a trial asks only whether one error is gone, and its control, the same
// compile without the change, must show that error.
#pragma once

#include "repair/compile_evidence.h"

namespace cudacc {

Compilation with_fixes(const Compilation& compilation, const Fixes& fixes);

// The same options for another source. It is written to scratch under that name, with the source's ending.
Compilation with_source_text(Compilation compilation, const std::string& name, const std::string& text,
                             const CompileContext& context);

// Whether the compiler gave up at this error, and so has not read the whole source.
bool ends_compile(const Diagnostic& error);

// Whether an earlier pass of this round has claimed an error. Its repair may remove the others too.
bool has_claimed_errors(const CompileEvidence& evidence);

class ErrorTrial {
public:
    // Runs the control.
    ErrorTrial(const Compilation& compilation, const CompileEvidence& evidence);

    enum class Lines { any, each };

    // Whether the fixes remove an error from the lines of these. If so, later trials build on them.
    bool mends(const std::vector<Diagnostic>& errors, const Fixes& fixes, Lines lines = Lines::any);
    // Whether no error at all is left with these fixes too.
    bool compiles_with(const Fixes& fixes) const;
    // Whether an error that is left calls the name unknown.
    bool still_objects_to(std::string_view name) const;

private:
    // Nothing if the compiler failed without naming an error.
    std::optional<std::vector<Diagnostic>> errors_of(const Compilation& compilation) const;
    bool has_stopped_early(const std::vector<Diagnostic>& errors) const;

    const CompileEvidence& m_evidence;
    Compilation m_compilation;
    // The option that says how far the compiler goes.
    std::string m_stage;
    std::vector<Diagnostic> m_errors;
};

} // namespace cudacc
