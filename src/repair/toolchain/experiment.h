// An error of the toolchain seldom names its cause. So the compile is repeated with one thing changed: an
// option, a variable, the host compiler, nvcc, or an empty source in place of the real one. Advice is given
// only for a change with which it passed.
#pragma once

#include "repair/compile_evidence.h"
#include "toolchain/host_compiler.h"
#include "toolchain/releases.h"

namespace cudacc {

class Experiment {
public:
    Experiment(Compilation compilation, const CompileContext& context);

    // These each return a changed copy.
    Experiment on_empty_source() const;
    Experiment with_arguments(const std::vector<Argument>& arguments) const;
    Experiment with_options(const Strings& options) const;
    Experiment without(Option option) const;
    Experiment without_variable(const std::string& name) const;
    Experiment with_compiler(const std::string& compiler) const;
    Experiment with_host_compiler(const std::string& compiler) const;

    std::vector<Argument> arguments() const { return m_compilation.command().arguments; }

    // Compiles into scratch.
    Captured run() const;
    bool passes() const { return run().status.ok(); }
    // Whether this one passes where the control, which lacks the change, fails.
    bool mends(const Experiment& control) const { return passes() && !control.passes(); }
    // The oldest installed nvcc of another release with which it passes.
    std::optional<InstalledNvcc> other_nvcc_that_passes() const;
    // Stops at an option such as -E or -M, and returns what the compiler has written.
    std::string output_of(const Strings& options) const;

private:
    Captured run_process(Process process) const;

    Compilation m_compilation;
    const CompileContext* m_context;
    EnvironmentChanges m_environment;
};

// The failed compile as it was. Nothing if it failed in the link, or if its errors are only foreseen.
std::optional<Experiment> experiment_for(const CompileEvidence& evidence);

// Whether the error lies in a file that the user wrote, and not in one that nvcc generated.
bool is_in_users_code(const Diagnostic& error, const CompileEvidence& evidence);

// The compiler that makes the command's host code, as a path. "" if there is no such program.
std::string host_compiler_of(const CompileEvidence& evidence);
// The others that nvcc accepts, one for each major version of gcc and of clang.
std::vector<HostCompiler> other_host_compilers(const CompileEvidence& evidence);

} // namespace cudacc
