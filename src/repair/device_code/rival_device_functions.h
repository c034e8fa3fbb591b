// Without -rdc, each file has its own device code. So two files may each have their own
//     template <class T> __global__ void reduce(T*)
// or give a header's kernel another functor, BLOCK_SIZE or static variable under the same name. With -rdc,
// the linkers keep one for both files, and say nothing.
//
// So the two copies must have the same machine code. One definition may compile to different code, as with
// other optimisation or a callee that only one file can inline. Then both sources are compiled with -G, which
// rules out those causes, and that code must be the same.
#pragma once

#include "link/model.h"

namespace cudacc {

// A sentence on the first function that two relocatable objects of the link define differently.
std::optional<std::string> first_rival_device_definitions(const LinkModel& link);

} // namespace cudacc
