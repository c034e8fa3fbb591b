#pragma once

#include <cstdint>
#include <ctime>

namespace cudacc {

constexpr int64_t k_nanoseconds_of_second = 1'000'000'000;

inline int64_t nanoseconds(const timespec& time) {
    return time.tv_sec * k_nanoseconds_of_second + time.tv_nsec;
}

} // namespace cudacc
