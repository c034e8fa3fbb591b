#!/usr/bin/env bash
# A string that reaches a call through a helper is noticed, also where only the host compiles that code.
. "$(dirname "$0")/../common.bash"

write put.h '__constant__ int gain;' \
    'template <class Symbol> void put(Symbol& symbol, int value) { cudaMemcpyToSymbol(symbol, &value, 4); }'
write by_name.cu '#include "put.h"' 'void set(const char* name) { put(name, 3); }'
write host_only.cu '#include "put.h"' '#ifndef __CUDA_ARCH__' 'void set(const char* name) { put(name, 3); }' '#endif'
write by_symbol.cu '#include "put.h"' 'void set() { put(gain, 3); }'

for source in by_name.cu host_only.cu; do
    mends cudacc -arch=sm_13 -c "$source"
    said 'put.h:2 names a device variable'
done
mends cudacc -arch=sm_13 -c by_symbol.cu
not said symbol-by-name
