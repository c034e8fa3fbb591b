#pragma once

#include <functional>

namespace cudacc {

// Turns a crash of the work into an Error, so that the plain tool's result can still be passed on.
// A mapped library that a parallel job rewrites is enough to cause one.
void run_guarded(const std::function<void()>& work);

} // namespace cudacc
