// Ways in which a CUDA program loads without a word and then fails at its first call.
#pragma once

#include "loader/loading.h"

namespace cudacc {

struct Trap {
    std::string name;
    std::string problem;
    std::string advice;
    // Otherwise it is only worth knowing.
    bool is_fault = true;
};

std::vector<Trap> find_cuda_traps(const Loading& loading);

// Nothing if this machine's driver runs that major version of CUDA, or there is no driver.
std::optional<Trap> driver_too_old_for(int cuda_major);
Trap stub_as_driver(const std::string& path);

} // namespace cudacc
