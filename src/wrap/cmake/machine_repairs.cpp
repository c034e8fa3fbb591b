#include "wrap/cmake/machine_repairs.h"

#include "journal/age_marks.h"
#include "repair/age/program_age.h"
#include "toolchain/nvcc_profile.h"
#include "toolchain/toolkit.h"
#include "util/error.h"
#include "util/files.h"
#include "util/scratch.h"
#include "wrap/cmake/native_gpus.h"
#include "wrap/steps/optional_steps.h"

#include <filesystem>

namespace cudacc {
namespace {

constexpr const char* k_hook_variable = "CMAKE_PROJECT_INCLUDE_BEFORE";

// A run without a working compiler leaves empty defaults in the cache. A release would then be built without
// -O3 and NDEBUG.
Strings options_to_detect_again(const CMakeCache& cache) {
    Strings defaults{"CMAKE_CUDA_ARCHITECTURES"};
    for (const char* language : {"C", "CXX", "CUDA", "Fortran"})
        for (const char* type : {"", "_DEBUG", "_MINSIZEREL", "_RELEASE", "_RELWITHDEBINFO"})
            defaults.push_back(fmt::format("CMAKE_{}_FLAGS{}", language, type));
    Strings options{"-UCMAKE_PLATFORM_INFO_INITIALIZED", "-UCMAKE_EXECUTABLE_FORMAT"};
    for (const std::string& name : defaults)
        if (cache.has(name) && cache.value(name).empty())
            options.push_back("-U" + name);
    return options;
}

// CMake tells a project that the prefix is its own default only in the run that puts it into the cache.
Strings options_to_forget_prefix(const std::optional<std::string>& earlier_cache) {
    if (contains(earlier_cache.value_or(""), "\nCMAKE_INSTALL_PREFIX:"))
        return {};
    return {"-UCMAKE_INSTALL_PREFIX"};
}

CMakeTrace trace_of(Process process) {
    const Scratch scratch;
    append(process.command, trace_options(scratch.file("trace")));
    run_cmake(process, Show::nothing);
    return read_cmake_trace(read_file(scratch.file("trace")).value_or(""));
}

} // namespace

MachineRepairs::MachineRepairs(const Settings& settings)
    : m_settings(settings), m_may(Permissions::of(settings, Probe::none)) {}

CMakeRun MachineRepairs::configure(const Process& process, Show show) {
    const std::string cache_file = build_folder_of(process.command, "") + "/CMakeCache.txt";
    std::optional<std::string> earlier_cache;
    if (!is_in("--fresh", process.command))
        earlier_cache = read_file(cache_file);
    CMakeRun run = run_cmake(process, show);

    // --fresh would delete the files that the repairs write.
    Process again = process;
    std::erase(again.command, "--fresh");
    Strings settings;
    while (const std::optional<Strings> options = repair(run, again)) {
        append(settings, *options);
        // A project sets some defaults only while the cache lacks them, so the run that failed must leave
        // nothing there. A repair without options lies in what that run has detected, which must stay.
        Strings all = settings;
        if (options->empty())
            all = options_to_forget_prefix(earlier_cache);
        else if (earlier_cache)
            write_file(cache_file, *earlier_cache);
        else
            remove_file(cache_file);
        run = run_cmake(with_options(again, all), Show::nothing);
    }
    return run;
}

std::optional<Strings> MachineRepairs::repair(const CMakeRun& run, const Process& process) {
    if (!run.has_failed())
        return std::nullopt;
    try {
        const CMakeCache cache(System::real(), build_folder_of(process.command, run.out));
        if (cache.source_folder().empty() || is_optional_step())
            return std::nullopt;
        if (std::optional<Strings> options = replace_compilers(run, process, cache))
            return options;
        if (std::optional<Strings> options = name_nvcc(run, process, cache))
            return options;
        return name_native_gpus(run.flat_errors(), cache);
    } catch (const Error& error) {
        m_findings.push_back({Verdict::warning, Topic::internal,
                              fmt::format("could not examine this build: {}", error.what())});
        return std::nullopt;
    }
}

bool MachineRepairs::admit(const Finding& repair) {
    if (is_in(repair.headline, m_findings, &Finding::headline))
        return false;
    m_findings.push_back(m_may.admit({repair}, {}, Result::failed).at(0));
    return m_may.apply && m_findings.back().is_repair();
}

std::optional<Strings> MachineRepairs::replace_compilers(const CMakeRun& run, const Process& process,
                                                         const CMakeCache& cache) {
    // CMake deletes CMakeFiles/*.cmake when it finds no cache.
    const std::string hook = in_folder(cache.folder(), "CMakeFiles/cudacc/cudacc-compilers.cmake");
    const Strings blamed = variables_blamed_in(run.flat_errors());
    if (blamed.empty() || !is_one_of(cache.value(k_hook_variable), "", hook))
        return std::nullopt;
    const size_t known = m_replaced.size();
    for (const AbsentSetting& setting : absent_settings(trace_of(process), blamed, cache, m_settings))
        if (admit(replacing_setting(setting)))
            m_replaced.push_back(setting);
    if (m_replaced.size() == known)
        return std::nullopt;

    std::error_code ignored;
    std::filesystem::create_directory(folder_of(hook), ignored);
    write_file(hook, script_replacing(m_replaced));
    const auto shows_age = [](const AbsentSetting& setting) {
        return setting.topic == Topic::compiler_path || names_old_toolkit(setting.named());
    };
    if (std::ranges::any_of(m_replaced, shows_age))
        AgeMarks(m_settings, System::real()).mark_build_folder(real_path(cache.folder()));
    Strings options = options_to_detect_again(cache);
    options.push_back(fmt::format("-D{}={}", k_hook_variable, hook));
    return options;
}

std::optional<Strings> MachineRepairs::name_nvcc(const CMakeRun& run, const Process& process,
                                                 const CMakeCache& cache) {
    if (!is_in("CMAKE_CUDA_COMPILER", variables_blamed_in(run.flat_errors())) ||
        contains(join(process.command), "-DCMAKE_CUDA_COMPILER"))
        return std::nullopt;
    const std::string found = cache.value("CMAKE_CUDA_COMPILER");
    std::string nvcc;
    std::string reason;
    if (found.ends_with("-NOTFOUND")) {
        nvcc = find_nvcc(m_settings.nvcc);
        reason = "the project needs nvcc, which is not on PATH";
    } else if (nvcc_beside_profile(found, System::real()) != found) {
        nvcc = real_path(found);
        reason = fmt::format("nvcc does not find its toolkit through the link {}", found);
    }
    const std::string option = "-DCMAKE_CUDA_COMPILER=" + nvcc;
    if (nvcc.empty() ||
        !admit({.verdict = Verdict::repair,
                .topic = Topic::nvcc_path,
                .headline = "configured with " + option,
                .reasons = {reason},
                .lasting = Advice{fmt::format("put {} first on PATH", folder_of(nvcc)), true}}))
        return std::nullopt;
    Strings options = options_to_detect_again(cache);
    options.push_back(option);
    return options;
}

std::optional<Strings> MachineRepairs::name_native_gpus(const std::string& errors, const CMakeCache& cache) {
    if (!contains(errors, "CUDA_ARCHITECTURES is set to \"native\", but no"))
        return std::nullopt;
    const NativeChoice choice = choose_native_gpus(cache, m_settings);
    if (choice.architectures.empty() ||
        !admit({.verdict = Verdict::repair,
                .topic = Topic::native_gpu,
                .headline = fmt::format("took the architectures {} for native", choice.architectures),
                .reasons = {"this machine has no GPU, and " + choice.reason},
                .lasting = Advice{"name the architectures in place of native", true}}))
        return std::nullopt;
    record_native_gpus(cache, choice.architectures);
    return Strings{};
}

} // namespace cudacc
