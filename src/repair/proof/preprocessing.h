// Runs the preprocessor as each pass of a compile does: once for the host and, for a CUDA source, once for
// each architecture.
#pragma once

#include "command/architectures.h"
#include "command/standards.h"
#include "repair/compile_evidence.h"
#include "source/declarations.h"

namespace cudacc {

struct PreprocessorPass {
    Side side = Side::host;
    // A virtual architecture that the toolkit supports. With the number 0, nvcc's default.
    GpuCode target = {};
    // Stands in for the target's own __CUDA_ARCH__, which is how a retired architecture is seen.
    std::optional<int> cuda_arch = {};
};

// With the flags of NVCC_PREPEND_FLAGS and NVCC_APPEND_FLAGS in their places.
CommandLine whole_command(const CommandLine& command, System& system);
// Whether the user has chosen an architecture, there or in the command.
bool user_named_architecture(const CompileContext& context);

// The host's comes first.
std::vector<PreprocessorPass> passes_of(const Compilation& compilation, const CompileContext& context);

// The compilation for that pass's target alone.
Compilation for_target(Compilation compilation, const PreprocessorPass& pass, System& system);

// Without those arguments, also among the host compiler's.
Compilation without_arguments(Compilation compilation, bool (*is_dropped)(const Argument&));

// Runs a compilation that for_target has made, with more options.
Captured run_for_target(const Compilation& compilation, const Strings& more, System& system);

// The PTX for the first architecture, with more options. Nothing if the source does not compile that way.
std::optional<std::string> ptx_of(const Compilation& compilation, Strings more,
                                  const CompileContext& context);

// Each pass of a compilation runs once.
const PreprocessorRun& preprocess(const Compilation& compilation, const PreprocessorPass& pass,
                                  const CompileContext& context);

// Whether a pass reads the file. clang's -M also lists one that only __has_include has found. It errs towards
// yes.
bool may_read(const Compilation& compilation, const std::string& path, const CompileContext& context);

// Whether the text stands in the command or in one of the project's files. If not, that saves runs of the
// preprocessor. It errs towards yes.
bool may_mention(const Compilation& compilation, std::string_view text, const CompileContext& context);

// The year of the C++ standard that the compiler says it uses; 0 if it does not say.
int standard_in_force(const Compilation& compilation, const CompileContext& context);

bool is_compiled_by_clang(const Compilation& compilation, const CompileContext& context);

} // namespace cudacc
