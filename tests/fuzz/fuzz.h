#pragma once

#include "util/error.h"

#include <cstdint>
#include <string_view>

// Each fuzzer defines this. It may reject the bytes with cudacc::Error, and must not fail otherwise.
void read_untrusted(std::string_view bytes);

extern "C" __attribute__((used)) inline int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    try {
        read_untrusted({reinterpret_cast<const char*>(data), size});
    } catch (const cudacc::Error&) {
    }
    return 0;
}
