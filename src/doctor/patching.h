// Adding NEEDED entries and a run path to a copy of a file. patchelf has corrupted files before, so its
// result is checked.
#pragma once

#include "binary/binaries.h"

namespace cudacc {

struct LoaderPatch {
    Strings needed;
    Strings folders;
    // These become the first NEEDED entries, in this order.
    Strings first;

    bool empty() const { return needed.empty() && folders.empty(); }
};

// Throws Error.
void write_patched_copy(const Binary& original, const LoaderPatch& patch, const std::string& copy);

} // namespace cudacc
