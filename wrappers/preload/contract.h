// What the preloaded library and cudacc agree on. It must need nothing of the C++ runtime.
#pragma once

#include <cstring>
#include <fnmatch.h>

namespace cudacc {

// Set by `cudacc wrap`: the program that compiler calls are sent to.
constexpr const char* k_wrap_variable = "CUDACC_WRAP_PROGRAM";
// Set below any cudacc that runs a compiler: that compiler's own steps are not wrapped again.
constexpr const char* k_chain_variable = "CUDACC_CHAIN";
// The first argument of a redirected call. The compiler's path and its argv, whole, follow.
constexpr const char* k_wrapped_option = "--cudacc-wrapped";

inline bool is_compiler_name(const char* path) {
    // Each may have a target before it and a version after it: aarch64-linux-gnu-g++-12.
    constexpr const char* wildcard =
        "?(*-)@(nvcc|gcc|g++|cc|c++|clang|clang++|gfortran|mpicc|mpicxx|mpic++|mpiCC|"
        "mpifort|mpif90|mpif77)?(?(-)[0-9]*([0-9.]))";
    const char* slash = std::strrchr(path, '/');
    const char* name = slash ? slash + 1 : path;
    const bool only_looks_so = std::strcmp(name, "cc1") == 0 || fnmatch("cudacc*", name, 0) == 0;
    return !only_looks_so && fnmatch(wildcard, name, FNM_EXTMATCH) == 0;
}

} // namespace cudacc
