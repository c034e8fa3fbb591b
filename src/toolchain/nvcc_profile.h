// A toolkit need not keep everything under its root. Its nvcc.profile may name other folders, and NVIDIA's
// HPC SDK has cuBLAS, cuRAND and their kin in math_libs/VERSION, beside cuda/VERSION.
#pragma once

#include "util/system.h"

namespace cudacc {

// As uname -m prints it: x86_64.
std::string own_processor();

// Where below its root a toolkit may keep the files for this machine, best first.
Strings target_folders();

struct ToolkitFolders {
    Strings headers;
    Strings libraries;
};

// The folders of the profile's INCLUDES and LIBRARIES, then those of math_libs. Only those that exist.
ToolkitFolders folders_named_by_toolkit(const std::string& root, System& system);

// nvcc looks for its profile beside the name that it was started by, so a link to it does not work. This is
// the link's target if only that has a profile, and otherwise the path itself.
std::string nvcc_beside_profile(const std::string& nvcc, System& system);

} // namespace cudacc
