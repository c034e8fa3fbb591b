// How sure it is that a source which names no architecture was written for GPUs from before sm_70. A removed
// name or the SDK's cutil.h shows that. The samples' helper_cuda.h, a lost #include or a standard that Thrust
// no longer takes only suggests it, since new programs have those too.
#pragma once

#include "repair/architecture/warp_use.h"

namespace cudacc {

constexpr int k_default_since_cuda_13 = 75;

// From the weakest to the strongest.
enum class SourceAge { not_shown, maybe_old, old };

// Whether the command has an architecture of the author's choice. If a project names none, CMake passes
// nvcc's default.
bool has_chosen_architecture(const CommandLine& command);
// The author may also have chosen that default, so with any architecture a source is at most maybe old.
SourceAge limited_by_architecture(SourceAge age, const CommandLine& command);

SourceAge age_of(const CompileEvidence& evidence);
// For a source that has been compiled, with the names of its repairs.
SourceAge age_of(const Compilation& compilation, const Strings& repairs, const CompileContext& context);

// torch names the architectures of today's machine, which say nothing of the code's age. So in an extension
// that PyTorch no longer builds, a source is maybe old if its text has a sign of lockstep.
bool is_repair_for_old_torch(Topic topic);
bool reads_like_lockstep_code(const TranslationUnit& unit);

// For the names of repairs that the journal keeps.
bool shows_old_code_in_journal(const Strings& repairs);

// Whether a source with a sign of lockstep keeps today's scheduling, since its own code speaks against the
// age.
bool passes_for_new(const Compilation& compilation, const WarpUse& use, SourceAge age,
                    const CompileContext& context);

} // namespace cudacc
