// The build of a PyTorch extension may stop in Python, before any compiler runs. The traceback then names the
// symptom, such as an IndexError, and seldom the cause. The preloaded library records it for wrap.
#pragma once

#include "finding/finding.h"

namespace cudacc {

// A Python of the build that has ended with an error.
struct PythonFailure {
    std::string folder;
    // Its TORCH_CUDA_ARCH_LIST at the end.
    std::string architectures;
    // The end of its stderr.
    std::string messages;

    // torch was to build for this machine's GPUs, and found none.
    bool lacks_gpu() const;
};

// Those of the build whose calls are recorded in the log, in the order in which they ended.
std::vector<PythonFailure> read_python_failures(const std::string& log);
void forget_python_failures(const std::string& log);

// A refusal for each failure whose cause is known. `command` is the one that wrap ran.
Findings explain_python_failures(const std::vector<PythonFailure>& failures, const Strings& command);

} // namespace cudacc
