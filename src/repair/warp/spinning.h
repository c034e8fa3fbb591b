// Finds loops that wait for another thread. They show that code was not written for lockstep.
#pragma once

#include "repair/warp/ptx.h"

namespace cudacc {

// Whether several threads of a warp may spin until a lock or a flag changes. If one of them holds it, they
// never end in lockstep.
bool may_spin_within_warp(const PtxModule& module);

} // namespace cudacc
