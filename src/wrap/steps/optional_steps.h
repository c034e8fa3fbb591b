// A project may try a compiler, and carry on without it:
//     -$(MAKE) -C gpu
//     g++-4.8 -c fast.cpp || g++ -c plain.cpp
// Such a build works, and must stay as it is. So wrap supplies a missing tool only if the failure would pass
// through every program between the step and wrap itself. In doubt a step counts as optional.
#pragma once

#include "util/ancestors.h"
#include "wrap/steps/script_outcome.h"

#include <optional>
#include <span>

namespace cudacc {

// Whether the build needs this process, which wrap has started in place of a compiler or CMake.
StepNeed need_of_this_step();
// Whether the build may survive its failure.
bool is_optional_step();

// Whether the build needs the first of these processes, each of which the next has started.
StepNeed need_of_first(std::span<const Ancestor> processes);
// For the first of these, which is a shell.
RunningScript script_of_first(std::span<const Ancestor> processes);

// Whether each failure of a child ends the script.
bool python_stops_at_errors(const std::string& script);

} // namespace cudacc
