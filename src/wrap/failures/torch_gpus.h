// torch builds for the GPUs of TORCH_CUDA_ARCH_LIST, or else for those that it sees, and stops if it has
// neither. The setting `gpus` can supply the list, but not beforehand: many a setup.py reads that variable to
// decide whether to build its CUDA part at all, so a build that works would change.
#pragma once

#include "wrap/failures/second_run.h"
#include "wrap/failures/torch_failures.h"

namespace cudacc {

// For a build that has failed. Nothing unless torch lacked the list, and the setting gives one.
std::optional<SecondRun> with_torch_gpus(Process build, const std::vector<PythonFailure>& failures,
                                         const Settings& settings);

// "8.0;9.0+PTX" for 90 and 80. As when torch sees them itself, the newest gets PTX.
std::string torch_list_for(std::vector<int> gpus);

// Whether the command is pip's, uv's or setup.py's. Any other may do work that must not be done twice.
bool only_builds_package(const Strings& command);

} // namespace cudacc
