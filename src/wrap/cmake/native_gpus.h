// CMake's architecture "native" stands for the GPUs of the machine that builds. Where there is none, the
// program will run elsewhere. So it gets machine code for every GPU that the toolkit supports, and on each of
// them runs the very code that "native" would have given there.
#pragma once

#include "buildfile/cmake_cache.h"
#include "settings/settings.h"

namespace cudacc {

struct NativeChoice {
    // As a list of CMake's: "80-real;90". Empty if nvcc names none.
    std::string architectures;
    std::string reason;
};

NativeChoice choose_native_gpus(const CMakeCache& cache, const Settings& settings);

// Writes them where CMake keeps what it has detected, so that each later run in that folder has them too.
void record_native_gpus(const CMakeCache& cache, const std::string& architectures);

} // namespace cudacc
