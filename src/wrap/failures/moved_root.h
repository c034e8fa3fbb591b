// A Makefile may keep its author's folder in a variable, and name its sources from there:
//     ROOT = /home/me/solver
//     app: $(ROOT)/src/main.cu
// make then stops before any compiler runs. Since make only continues where it stopped, wrap can run it again
// with the project's own folder in that variable.
#pragma once

#include "wrap/failures/second_run.h"

namespace cudacc {

// For a build that has failed, with the records of k_make_errors_variable. Nothing unless it is a plain make
// that has stopped for a source below such a variable.
std::optional<SecondRun> with_moved_root(Process build, const std::string& make_errors, System& system);

} // namespace cudacc
