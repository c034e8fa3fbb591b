// What a compile pass may read: the command, the errors of its last run, and its sources as the compiler sees
// them. What costs a run of a tool is found on first use, and kept in the context.
#pragma once

#include "finding/finding.h"
#include "repair/recompile/recompiling.h"
#include "settings/settings.h"
#include "source/preprocessed.h"
#include "source/translation_unit.h"

namespace cudacc {

// One run of the compiler.
struct CompilerRun {
    Result result = Result::failed;
    // What it printed, from its first error on.
    std::string messages = {};
    // The file that it wrote, if it succeeded.
    std::string output = {};
    // For a run that is only imagined: the errors that it would have printed.
    std::vector<Diagnostic> foreseen = {};
};

struct PreprocessorRun {
    Preprocessed text;
    // It has reached the end of the source, if need be past an #error.
    bool is_whole = false;
    // So the compile would fail too.
    bool finds_errors = false;
    // Those of a run that failed.
    std::vector<Diagnostic> errors = {};
    // The names in its line markers, in order of first appearance.
    Strings files = {};
};

// What stays the same from one run of a call to the next.
struct CompileContext {
    System& system;
    const Settings& settings;
    // Before any repair.
    const CommandLine& typed;
    Toolkit toolkit;
    std::string scratch;
    // Where generated headers go, which dependency files will name. The driver chooses it on first use.
    std::function<std::string()> lasting_folder = [folder = scratch] { return folder; };

    // Whether the header is installed, and so no part of the project.
    bool is_installed(const std::string& path) const;

    // Each is read once, since that runs the preprocessor.
    const TranslationUnit& unit(const Compilation& compilation) const;
    const SourceFile& file(const std::string& path) const;

    mutable std::map<std::string, bool> known_as_installed = {};
    mutable std::map<Strings, TranslationUnit> known_units = {};
    mutable std::map<std::string, SourceFile> known_files = {};
    mutable std::map<Strings, PreprocessorRun> known_runs = {};
};

// Everything that a repair of the compiler's command reads.
class CompileEvidence {
public:
    CompileEvidence(const CompileContext& call, const Invocation& invocation, const Findings& earlier,
                    CompilerRun last_run, const Findings& of_all_sources = {});

    const CompileContext& context;
    const Toolkit& toolkit;
    const std::string& compiler;
    const CommandLine& command;
    // Those that the command has had already.
    const Findings& repairs;
    // This source, or another of the user's command, needed something back that CUDA has removed.
    const bool is_old_program;
    const CompilerRun run;
    // Those that no earlier pass has claimed.
    std::vector<Diagnostic> errors;
    // The sources of this command.
    const OwnCompilations compilations;
    const Origins origins;

    bool is_nvcc() const { return command.dialect == Dialect::nvcc; }
    // The first error whose message holds the text, or null.
    const Diagnostic* error_with(std::string_view part) const;

    // The first error whose message fits the regular expression, or null.
    const Diagnostic* error_like(const std::string& expression) const;
    // For a finding's claim.
    ErrorNumbers errors_where(const std::function<bool(const Diagnostic&)>& fits) const;
    ErrorNumbers all_errors() const { return mapped(errors, &Diagnostic::number); }

    bool is_project_file(const std::string& path) const { return !context.is_installed(path); }

    // The translation unit of each source.
    std::vector<const TranslationUnit*> units() const;
    // The unit that the error most likely comes from; null if the command has no source. With several
    // sources that is a guess, so the loop compiles them apart before it trusts a repair for only one.
    const TranslationUnit* unit_of(const Diagnostic& error) const;
};

} // namespace cudacc
