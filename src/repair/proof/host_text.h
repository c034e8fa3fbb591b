#pragma once

#include "repair/proof/preprocessing.h"

namespace cudacc {

// The source as the host's pass of the preprocessor leaves it.
inline const Preprocessed& host_text(const Compilation& compilation, const CompileContext& context) {
    return preprocess(compilation, passes_of(compilation, context)[0], context).text;
}

} // namespace cudacc
