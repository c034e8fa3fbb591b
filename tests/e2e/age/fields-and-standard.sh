#!/usr/bin/env bash
# The trials that prove another standard also compile behind the folder that brings back the device's fields.
. "$(dirname "$0")/../common.bash"

need_cuda_13
need_default_cxx17

write shared.h '#if __cplusplus >= 201703L' 'inline int unused_since_17(int n) { return n; }' '#endif'
write old.cu '#include "shared.h"' 'int clock_of(cudaDeviceProp* device) throw(int) { return device->clockRate; }'
mends cudacc -c old.cu
said device-fields language-standard
