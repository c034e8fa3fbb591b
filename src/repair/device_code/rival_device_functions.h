// Without -rdc, each file has its own device code. So two files may each have their own
//     template <class T> __global__ void reduce(T*)
// or give a header's kernel another functor, BLOCK_SIZE or static variable under the same name. With -rdc,
// the linkers keep one for both files, and say nothing.
//
// One definition may compile to different code in two files, as with other options or other inlining. So a
// difference in the machine code counts only where the sources show a cause for it.
#pragma once

#include "link/model.h"

namespace cudacc {

// A sentence on the first function that two relocatable objects of the link define differently.
std::optional<std::string> first_rival_device_definitions(const LinkModel& link);

} // namespace cudacc
