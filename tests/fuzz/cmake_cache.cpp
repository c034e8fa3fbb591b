// The cache, and the other files that describe a build folder.
#include "buildfile/cmake_cache.h"
#include "../unit/fake_system.h"
#include "fuzz.h"

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    FakeSystem system;
    for (const char* name : {"CMakeCache.txt", "build.ninja", "CMakeFiles/Makefile.cmake"})
        system.files[in_folder("/project/build", name)] = bytes;
    const CMakeCache cache(system, "/project/build");
    system.files[fmt::format("/project/build/CMakeFiles/{}/CMakeCUDACompiler.cmake", cache.version())] =
        bytes;
    cache.detected("CMAKE_CUDA_COMPILER");
    cache.project_files();
}
