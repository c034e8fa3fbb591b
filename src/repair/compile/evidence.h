#pragma once

#include "repair/compile/diagnostics.h"
#include "repair/compile/sources.h"
#include "repair/finding.h"
#include "toolchain/toolkit.h"

namespace cudacc {

// Everything that repairs of the compiler's command read, after one run of it.
class CompileEvidence {
public:
    // `written` is the output of a run that succeeded, and empty after a failure.
    CompileEvidence(const CommandLine& last_command, const std::string& nvcc, std::string printed,
                    std::string written);

    const CommandLine& command;
    const Toolkit toolkit;
    const std::string text;
    const std::string output;
    const std::vector<Diagnostic> errors;

    bool is_nvcc() const { return command.dialect == Dialect::nvcc; }
    // The first error whose message holds the text, or null.
    const Diagnostic* error_with(std::string_view part) const;
    const Sources& sources();

private:
    std::optional<Sources> m_sources;
};

// Replaces all of the arguments with the words, which take the place of the first.
std::vector<Replacement> replacing(const std::vector<Argument>& arguments, const Words& words);
std::string as_typed(const std::vector<Argument>& arguments);

} // namespace cudacc
