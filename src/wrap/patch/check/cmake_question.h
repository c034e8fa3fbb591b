// Asks CMake what a project would run. It configures a copy of the build folder again, which already knows
// its compilers and packages, and then reads the commands from make or ninja.
#pragma once

#include "buildfile/cmake_cache.h"
#include "buildfile/cmake_file.h"
#include "buildfile/cmake_trace.h"
#include "wrap/patch/build.h"

namespace cudacc {

class CMakeQuestion {
public:
    // `commands` are those of the project's files.
    CMakeQuestion(const Build& build, const CMakeCache& cache, const std::vector<CMakeCommand>& commands);

    BuildGraph ask(FileTexts texts);

    // Of the first run: the project's own commands, and each that defines a target.
    CMakeTrace trace;

private:
    void add_commands_of_make(BuildGraph& graph) const;
    void add_commands_of_findcuda(BuildGraph& graph) const;
    void add_test_of_compiler(BuildGraph& graph, const std::string& output) const;

    const Build& m_build;
    const CMakeCache& m_cache;
    ProjectCopy m_copy;
    Strings m_options;
};

// The output of the step that stands for CMake's test of nvcc.
constexpr const char* k_cmake_compiler_test = "CMakeFiles/test-of-nvcc";

} // namespace cudacc
