// set(CMAKE_CXX_COMPILER /usr/bin/g++-10) hides whatever the command line says, so no -D can replace it. A
// script that runs before project() can: it watches the variable, and changes that one value wherever it is
// set.
#pragma once

#include "buildfile/cmake_cache.h"
#include "buildfile/cmake_trace.h"
#include "finding/finding.h"
#include "settings/settings.h"

namespace cudacc {

// A set() of the project's that names a compiler or a toolkit which this machine lacks.
struct AbsentSetting {
    Topic topic;
    TracedCommand command;
    std::string installed;

    const std::string& variable() const { return command.arguments[0]; }
    const std::string& named() const { return command.arguments[1]; }
};

// The variables whose values may have caused these errors, as CMakeRun::flat_errors gives them.
Strings variables_blamed_in(const std::string& errors);

std::vector<AbsentSetting> absent_settings(const CMakeTrace& trace, const Strings& blamed,
                                           const CMakeCache& cache, const Settings& settings);

Finding replacing_setting(const AbsentSetting& setting);
std::string script_replacing(const std::vector<AbsentSetting>& settings);

} // namespace cudacc
