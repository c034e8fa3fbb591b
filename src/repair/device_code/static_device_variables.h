// A static __device__ or __constant__ variable in a header exists once for each file that includes it. The
// machine code of a function that uses it is the same in all of them: only the relocations differ.
#pragma once

#include "binary/binaries.h"

namespace cudacc {

// An object, and its relocatable cubins: at least one.
struct RelocatableCode {
    const Binary* object;
    std::vector<ObjectFile> cubins;
};

// The static variables that either copy of the function uses, and that may be written.
Strings writable_static_variables(const std::string& function, const RelocatableCode& first,
                                  const RelocatableCode& second);

} // namespace cudacc
