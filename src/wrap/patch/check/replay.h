// A shell script or a setup.py cannot say what it would run. So `wrap --replay` runs it in a copy of the
// project, with compilers that only note their arguments.
#pragma once

#include "wrap/patch/check/build_graph.h"
#include "wrap/patch/check/project_copy.h"

namespace cudacc {

// Throws Unanswered.
BuildGraph replay(ProjectCopy& copy, Process process);

} // namespace cudacc
