// What becomes of a shell script if one of its steps fails.
//
// The script is followed along every path, without running anything. The step fails, and so does a later
// command that needs its output. Any other command succeeds, or goes both ways where it is tested. The step
// is needed if each path through it ends in a failure:
//     set -e; g++-4.8 a.cpp -o a; ./a                 needed
//     nvcc -c a.cu; g++ a.o -o app                    needed
//     make gpu || { echo failed; exit 1; }            needed
//     nvcc a.cu -o app; [ -f app ] || g++ b.cpp       optional
//     nvcc -c a.cu || make cpu; g++ a.o -o app        optional
//     nvcc plugin.cu -shared; g++ main.cpp            optional
// The script that wrap itself runs may end with an `echo`, and so succeed whatever happens. There a path also
// counts as a failure if it builds no program, and tests nothing after the step.
#pragma once

#include "util/text.h"

namespace cudacc {

enum class StepNeed {
    needed,
    unknown,
    optional,
};

struct ScriptStep {
    // Its argv.
    Strings words;
    // Each command that runs this program fails, and each that looks for it.
    bool is_absent = false;
};

struct RunningScript {
    std::string text;
    // Where the files that it sources lie.
    std::string folder = ".";
    // The shell was started with -e.
    bool stops_at_errors = false;
    // wrap runs it, so nothing else is left to build.
    bool is_outermost = false;
};

StepNeed need_of_step_in(const RunningScript& script, const ScriptStep& step);

// Whether the script's shell may be told that this absent compiler exists: the script compiles with it,
// cannot go on without it, and keeps no path that a search for it gives.
bool script_may_get_decoy(const RunningScript& script, const std::string& compiler);

} // namespace cudacc
