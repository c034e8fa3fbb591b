// CMake 4 refuses a project that asks for less than 3.5. Only after that very error does cudacc run it again
// with CMAKE_POLICY_VERSION_MINIMUM. So no other project gets the variable in its cache.
#pragma once

#include "wrap/cmake/machine_repairs.h"

namespace cudacc {

// If the repair is made, `run` becomes the run with it.
Findings raise_refused_policies(CMakeRun& run, const Process& process, const Settings& settings,
                                MachineRepairs& machine);

} // namespace cudacc
