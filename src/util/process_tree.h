// The processes below this one, as /proc shows them, and how to end them.
#pragma once

#include <functional>
#include <sys/types.h>
#include <vector>

namespace cudacc {

// 0 if the process is gone.
pid_t parent_of_process(pid_t process);

// Signals every process below us, and waits briefly for them. Signalling the child alone would
// leave cicc and ptxas running: nvcc and gcc do not pass signals on.
void stop_descendants(int signal);

// Sends SIGTERM to one child and to every process below it, and returns them. Our other children are not ours
// to stop: a shell hands on the tee of `2> >(tee log)` as one.
std::vector<pid_t> terminate_tree(pid_t child);
// Waits briefly for those, whose last act may be to remove an output.
void await_end_of(std::vector<pid_t> processes, const std::function<void()>& meanwhile);

} // namespace cudacc
