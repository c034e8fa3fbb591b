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

// The static variables for which it matters whose copy of the function runs: those that may be written, or
// that start with other values.
Strings unequal_static_variables(const std::string& function, const RelocatableCode& first,
                                 const RelocatableCode& second);

} // namespace cudacc
