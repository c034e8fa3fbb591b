#include "wrap/cmake/native_gpus.h"

#include "toolchain/toolkit.h"
#include "util/files.h"

namespace cudacc {
namespace {

// Even where CMake knows the native GPUs, it hands nvcc the word itself. So each target's property is
// replaced, once the project has made them all.
constexpr const char* k_replace_native = R"cmake(
# Written by cudacc wrap: this machine has no GPU.
function(cudacc_replace_native folder)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(architectures TARGET ${target} PROPERTY CUDA_ARCHITECTURES)
    if(architectures MATCHES "^native$")
      set_property(TARGET ${target} PROPERTY CUDA_ARCHITECTURES "@ARCHITECTURES@")
    endif()
  endforeach()
  get_property(subfolders DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    cudacc_replace_native("${subfolder}")
  endforeach()
endfunction()
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL cudacc_replace_native "${CMAKE_SOURCE_DIR}")
)cmake";

std::string machine_code_for(const std::vector<int>& gpus) {
    return join(mapped(gpus, [](int gpu) { return fmt::format("{}-real", gpu); }), ";");
}

} // namespace

NativeChoice choose_native_gpus(const CMakeCache& cache, const Settings& settings) {
    if (settings.gpus && !settings.gpus->empty())
        return {machine_code_for(*settings.gpus), "the setting gpus names these"};
    const std::vector<int> all = Toolkit::around(cache.detected("CMAKE_CUDA_COMPILER")).architectures();
    if (all.empty())
        return {};
    return {fmt::format("{};{}-virtual", machine_code_for(all), all.back()),
            "the program may run on any; the setting gpus names fewer, which builds faster"};
}

void record_native_gpus(const CMakeCache& cache, const std::string& architectures) {
    const std::string folder = in_folder(cache.folder(), "CMakeFiles");
    for (const std::string& version : list_folder(folder)) {
        const std::string path = fmt::format("{}/{}/CMakeCUDACompiler.cmake", folder, version);
        if (is_file(path))
            append_to_file(path, replace_all(k_replace_native, "@ARCHITECTURES@", architectures));
    }
}

} // namespace cudacc
