// A CMake project may count on its author's machine: it sets a compiler or a toolkit by its path, expects
// nvcc on PATH, or asks for the native GPU. Each is supplied only after CMake has stopped for it, so a
// project that looks for something and does without it stays as it is.
#pragma once

#include "buildfile/cmake_cache.h"
#include "driver/permissions.h"
#include "wrap/cmake/compilers.h"
#include "wrap/cmake/run.h"

namespace cudacc {

class MachineRepairs {
public:
    explicit MachineRepairs(const Settings& settings);

    // Runs CMake, and again after each repair. Returns the last run.
    CMakeRun configure(const Process& process, Show show);
    // The repairs, and those that were not allowed.
    const Findings& findings() const { return m_findings; }

private:
    // Each returns the options for the next run, or nothing if it has made no repair.
    std::optional<Strings> repair(const CMakeRun& run, const Process& process);
    std::optional<Strings> replace_compilers(const CMakeRun& run, const Process& process,
                                             const CMakeCache& cache);
    std::optional<Strings> name_nvcc(const CMakeRun& run, const Process& process, const CMakeCache& cache);
    std::optional<Strings> name_native_gpus(const std::string& errors, const CMakeCache& cache);
    // Whether it is to be applied.
    bool admit(const Finding& repair);

    const Settings& m_settings;
    Permissions m_may;
    Findings m_findings;
    std::vector<AbsentSetting> m_replaced;
};

} // namespace cudacc
