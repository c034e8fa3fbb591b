// What the full run of the preprocessor (preprocessing.h) and the quick one (own_text.h) have in common.
#pragma once

#include "repair/proof/preprocessing.h"

namespace cudacc {

class PassRun {
public:
    PassRun(const Compilation& compilation, const PreprocessorPass& pass, const CompileContext& context);

    // For the pass's target alone.
    const Compilation& compilation() const { return m_compilation; }
    // Tells it from every other run, among those that the context knows.
    Strings key() const;
    // Whether a name in a line marker is that of one of the project's files.
    bool is_own(const std::string& name) const;

    Captured run_in_full() const;
    // The first step of an outline. It stands in for -M too, so it shows nvcc's #error for a host compiler.
    Captured run_directives() const;
    PreprocessorRun read(Captured result) const;

private:
    Strings options(const Strings& host_options) const;

    Compilation m_compilation;
    PreprocessorPass m_pass;
    const CompileContext& m_context;
    bool m_allows_any_host;
};

} // namespace cudacc
