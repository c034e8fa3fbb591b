#include "wrap/cmake/cuda_errors.h"

#include "tables/packages.h"
#include "toolchain/compiler_parts.h"
#include "toolchain/releases.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

// "" if CMake has found none.
std::string nvcc_in_cache(const CMakeCache& cache) {
    for (const char* name : {"CMAKE_CUDA_COMPILER", "CUDAToolkit_NVCC_EXECUTABLE", "CUDA_NVCC_EXECUTABLE"})
        if (std::string nvcc = find_program(cache.value(name)); !nvcc.empty())
            return nvcc;
    return "";
}

bool is_unfound(const std::string& variable, const CMakeCache& cache) {
    return cache.value(variable).ends_with("-NOTFOUND");
}

std::optional<Finding> need_of_later_cmake(const std::string& subject, const std::string& needed,
                                           const CMakeCache& cache) {
    if (version_numbers(cache.version()) >= version_numbers(needed))
        return std::nullopt;
    return Finding{Verdict::refusal,
                   Topic::missing_tool,
                   fmt::format("{} needs CMake {}, and this is {}", subject, needed, cache.version()),
                   {fmt::format("install a later one, as with pip install 'cmake>={}'", needed)}};
}

std::optional<Finding> need_of_later_toolkit(const std::string& subject, CudaVersion needed,
                                             const CMakeCache& cache) {
    const std::string nvcc = nvcc_in_cache(cache);
    const CudaVersion own = release_of_nvcc(nvcc, System::real());
    if (!own || own >= needed)
        return std::nullopt;
    return Finding{Verdict::refusal,
                   Topic::toolkit_too_old,
                   fmt::format("{} needs CUDA {} or later, and CMake has taken {}, of CUDA {}", subject,
                               needed.text(), nvcc, own.text()),
                   {how_to_get_release(needed, nvcc, System::real())}};
}

std::optional<Finding> explain_absent_toolkit(const std::string& error, const CMakeCache& cache) {
    static const Regex absent(
        "No CMAKE_CUDA_COMPILER could be found|Failed to find nvcc|Could not find .?nvcc|"
        "Specify CUDA_TOOLKIT_ROOT_DIR|Could NOT find CUDA(Toolkit)? \\(missing|"
        "CUDA Toolkit not found");
    if (!absent.search(error) || !nvcc_in_cache(cache).empty())
        return std::nullopt;
    const Strings installed = installed_nvccs();
    if (installed.empty())
        return Finding{
            Verdict::refusal,
            Topic::missing_tool,
            "the project needs nvcc, which is neither on PATH nor in a usual folder",
            {"install the CUDA toolkit, or load its module; the driver and a runtime image have no nvcc"}};
    // CMake was told where to look.
    for (const char* name : {"CUDAToolkit_ROOT", "CUDA_TOOLKIT_ROOT_DIR"}) {
        const std::string root = cache.value(name);
        if (!root.empty() && !root.ends_with("-NOTFOUND") && !is_program(root + "/bin/nvcc"))
            return Finding{Verdict::refusal,
                           Topic::missing_tool,
                           fmt::format("{} names {}, which has no bin/nvcc", name, root),
                           {fmt::format("configure a new build folder with -D{}={}", name,
                                        Toolkit::around(installed[0]).root())}};
    }
    return std::nullopt;
}

std::optional<Finding> explain_unsuitable_toolkit(const std::string& error, const CMakeCache& cache) {
    static const Regex unsuitable(
        "Could NOT find CUDA(Toolkit)?: Found unsuitable version .* required is at least "
        "\"([0-9.]+)\"");
    const std::optional<Strings> found = unsuitable.search(error);
    if (!found)
        return std::nullopt;
    return need_of_later_toolkit("the project", CudaVersion::parse(found->back()), cache);
}

std::optional<Finding> explain_unknown_dialect(const std::string& error, const CMakeCache& cache) {
    static const Regex dialect(
        "(requires the language dialect \"CUDA|CUDA_STANDARD is set to invalid value '|"
        "feature \"cuda_std_)(17|20)");
    const std::optional<Strings> found = dialect.search(error);
    if (!found)
        return std::nullopt;
    const std::string& year = found->back();
    const std::string subject = fmt::format("C++{} in CUDA sources", year);
    if (auto old_toolkit =
            need_of_later_toolkit(subject, first_release_with_option("-std=c++" + year), cache))
        return old_toolkit;
    return need_of_later_cmake(subject, year == "17" ? "3.18" : "3.25.2", cache);
}

std::optional<Finding> explain_empty_architectures(const std::string& error, const CMakeCache& cache) {
    static const Regex empty(
        "CMAKE_CUDA_ARCHITECTURES must be non-empty|CUDA_ARCHITECTURES is empty for target");
    const std::string nvcc = nvcc_in_cache(cache);
    if (!empty.search(error) || nvcc.empty() || !cache.has("CMAKE_CUDA_ARCHITECTURES") ||
        !cache.value("CMAKE_CUDA_ARCHITECTURES").empty())
        return std::nullopt;
    const std::vector<int> supported = Toolkit{nvcc}.architectures();
    if (supported.empty())
        return std::nullopt;
    return Finding{
        Verdict::refusal,
        Topic::architecture,
        "CMAKE_CUDA_ARCHITECTURES is empty in the cache, as a run without a working nvcc leaves it",
        {fmt::format("configure a new build folder, with the number of your GPU, from {} to {}, as in "
                     "-DCMAKE_CUDA_ARCHITECTURES={}",
                     supported.front(), supported.back(), supported.front())}};
}

std::optional<Finding> explain_invalid_architectures(const std::string& error, const CMakeCache& cache) {
    static const Regex invalid("CMAKE_CUDA_ARCHITECTURES: (.*) is not one of the following");
    const std::optional<Strings> found = invalid.search(error);
    if (!found)
        return std::nullopt;
    const std::string& value = found->back();
    if (value == "native")
        return need_of_later_cmake("the architecture native", "3.24", cache);
    if (Regex("[0-9]f").search(value))
        return need_of_later_cmake("an architecture with an f", "4.0.2", cache);
    // Other tools write 8.6 or sm_86, and separate them with commas or spaces.
    const std::string respelled = join(split(Regex("sm_|compute_|\\.").without_matches(value), ";, "), ";");
    if (respelled == value || !Regex("^([0-9]{2,3}(-real|-virtual)?(;|$))+$").search(respelled))
        return std::nullopt;
    return Finding{Verdict::refusal,
                   Topic::architecture,
                   fmt::format("CMake does not write architectures as {}", value),
                   {fmt::format("configure with '-DCMAKE_CUDA_ARCHITECTURES={}'", respelled)}};
}

// CMake has found nvcc, and not the runtime: conda and the wheels keep it elsewhere, and apart from nvcc.
std::optional<Finding> explain_absent_runtime(const std::string& error, const CMakeCache& cache) {
    static const Regex absent("Could NOT find CUDA(Toolkit)? \\(missing:[^)]*(CUDART|INCLUDE_DIR)");
    const std::string nvcc = nvcc_in_cache(cache);
    if (!absent.search(error) || nvcc.empty())
        return std::nullopt;
    const Toolkit toolkit = Toolkit::around(nvcc);
    if (!toolkit.is_installed())
        return Finding{
            Verdict::refusal,
            Topic::broken_toolchain,
            fmt::format("{} has no runtime library and headers beside it", nvcc),
            {"to complete it: " + how_to_install_release(toolkit, release_of_nvcc(nvcc, System::real()))}};
    const std::string runtime = in_folder(toolkit.library_folders[0], "libcudart.so");
    Strings options;
    if (is_unfound("CUDA_TOOLKIT_INCLUDE", cache))
        options.push_back("-DCUDA_TOOLKIT_INCLUDE=" + toolkit.include_folder);
    for (const char* name : {"CUDA_CUDART_LIBRARY", "CUDA_CUDART"})
        if (is_unfound(name, cache) && is_file(runtime))
            options.push_back(fmt::format("-D{}={}", name, runtime));
    if (options.empty())
        return std::nullopt;
    return Finding{Verdict::refusal,
                   Topic::toolkit_folder,
                   fmt::format("CMake does not look where the toolkit of {} keeps its runtime", nvcc),
                   {"configure with " + shell_command(options)}};
}

// A container or a login node has no driver, and the toolkit has a stub to link with.
std::optional<Finding> explain_absent_driver(const std::string& error, const CMakeCache& cache) {
    if (!Regex("set to NOTFOUND.* CUDA_CUDA_LIBRARY").search(error))
        return std::nullopt;
    for (const std::string& folder : Toolkit::around(nvcc_in_cache(cache)).stub_folders)
        if (is_file(folder + "/libcuda.so"))
            return Finding{Verdict::refusal,
                           Topic::not_installed,
                           "the project links the driver's libcuda, which CMake does not find",
                           {fmt::format("configure with -DCUDA_CUDA_LIBRARY={}/libcuda.so", folder)}};
    return std::nullopt;
}

// The module is still installed, but a project that asks for CMake 3.27 no longer sees it.
std::optional<Finding> explain_hidden_find_cuda(const std::string& error, const CMakeCache& cache) {
    if (!contains(error, "By not providing \"FindCUDA.cmake\"") ||
        !is_file(cache.value("CMAKE_ROOT") + "/Modules/FindCUDA.cmake"))
        return std::nullopt;
    return Finding{Verdict::refusal,
                   Topic::needs_edit,
                   "the policy CMP0146 hides FindCUDA from a project that asks for CMake 3.27 or later",
                   {"write cmake_policy(SET CMP0146 OLD) before find_package(CUDA), or use CUDAToolkit"}};
}

std::string how_to_supply(const std::string& library, const LibraryPackage& package, const Toolkit& toolkit) {
    for (const std::string& folder : toolkit.library_folders) {
        // Then the project looks in the wrong place, or for another version.
        if (is_file(fmt::format("{}/lib{}.so", folder, library)))
            return "";
    }
    const std::string conda = is_one_of(library, "cudnn", "nccl") ? package.conda : package.conda + "-dev";
    return fmt::format(
        "install its development files for CUDA {}: {} for conda, or NVIDIA's package for your "
        "distribution; if they are elsewhere, add that folder to CMAKE_PREFIX_PATH",
        toolkit.release.text(), conda);
}

// CUDA::cublas is defined only if the library is found, and cuDNN and NCCL are no part of the toolkit.
std::optional<Finding> explain_absent_library(const std::string& error, const CMakeCache& cache) {
    static const Regex target("CUDA::([A-Za-z]+)(_static)?\"? but the target was not found");
    static const Regex variable("set to NOTFOUND.* CUDA_([a-z][A-Za-z]+)_LIBRARY");
    static const Regex package("Could NOT find (CUDNN|cuDNN|CuDNN|cudnn|NCCL|nccl) \\(missing");
    std::string library;
    for (const Regex* form : {&target, &variable})
        if (const std::optional<Strings> found = form->search(error))
            library = (*found)[1];
    // Without that entry, the project has not looked for the toolkit.
    if (!is_unfound(fmt::format("CUDA_{}_LIBRARY", library), cache))
        library.clear();
    if (const std::optional<Strings> found = package.search(error))
        library = lower_case(found->back());

    const Toolkit toolkit = Toolkit::around(nvcc_in_cache(cache));
    if (library == "nvToolsExt" && toolkit.release >= CudaVersion{12, 9})
        return Finding{Verdict::refusal,
                       Topic::needs_edit,
                       "the library nvToolsExt left with CUDA 12.9",
                       {"link CUDA::nvtx3 of CMake 3.25 in its place, and include <nvtx3/nvToolsExt.h>"}};
    const LibraryPackage* known = package_of_library(library);
    // Of NPP's many libraries, some have left.
    if (!known || !toolkit.release || library.starts_with("npp"))
        return std::nullopt;
    const std::string advice = how_to_supply(library, *known, toolkit);
    if (advice.empty())
        return std::nullopt;
    return Finding{
        Verdict::refusal,
        Topic::not_installed,
        fmt::format("the project needs lib{}, which the toolkit in {} lacks", library, toolkit.root()),
        {advice}};
}

} // namespace

std::optional<Finding> explain_cuda_error(const std::string& error, const CMakeCache& cache) {
    for (const auto explain :
         {explain_absent_toolkit, explain_unsuitable_toolkit, explain_unknown_dialect,
          explain_empty_architectures, explain_invalid_architectures, explain_absent_runtime,
          explain_absent_driver, explain_hidden_find_cuda, explain_absent_library})
        if (std::optional<Finding> finding = explain(error, cache))
            return finding;
    return std::nullopt;
}

} // namespace cudacc
