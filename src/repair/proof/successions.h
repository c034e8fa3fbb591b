// A GPU runs the code for the latest architecture that is not beyond it. So when a command's architectures
// change, each GPU goes from one value of __CUDA_ARCH__ to another.
#pragma once

#include "repair/proof/preprocessing.h"

namespace cudacc {

// Some GPU ran code for the first value, and now gets this pass.
struct Succession {
    int old_value;
    int new_value;
    PreprocessorPass pass;

    // The pass that shows the old text.
    PreprocessorPass old_pass() const { return {Side::device, pass.target, old_value}; }
};

// One for each pair of values, equal ones too.
std::vector<Succession> successions_between(const Compilation& before, const Compilation& after,
                                            const CompileContext& context);

// What __CUDA_ARCH__ is in a device pass.
int cuda_arch_of(const Compilation& compilation, const PreprocessorPass& pass, const CompileContext& context);

} // namespace cudacc
