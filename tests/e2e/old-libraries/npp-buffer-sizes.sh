#!/usr/bin/env bash
# NPP's size_t reaches an int without touching its neighbour. A repaired C source that passes an int is refused.
. "$(dirname "$0")/../common.bash"

# A stand-in with the shapes of NPP's declarations.
mock=npp/targets/x86_64-linux/include
mkdir -p $mock
write $mock/npp.h '#pragma once' '#include <stddef.h>' 'typedef enum { NPP_SIZE_ERROR = -6, NPP_SUCCESS } NppStatus;' \
    'static inline NppStatus nppiHistogramEvenGetBufferSize_8u_C3R(size_t width, int levels[3], size_t* size) {' \
    '*size = width * levels[2]; return NPP_SUCCESS; }'
write sizes.cpp '#include <npp.h>' '#define ASK nppiHistogramEvenGetBufferSize_8u_C3R' 'int main() {' \
    'int levels[3] = {1, 2, 3}, sizes[2] = {0, 77};' 'size_t wide = 0;' \
    'if (ASK(10, levels, sizes) != NPP_SUCCESS || sizes[0] != 30 || sizes[1] != 77 || levels[0] != 1) return 1;' \
    'if (ASK(1 << 30, levels, &wide) != NPP_SUCCESS || wide != 3ul << 30) return 2;' \
    'return ASK(1 << 30, levels, sizes) != NPP_SIZE_ERROR || sizes[0] != -1; }'
mends cudacc-c++ -I$mock sizes.cpp -o app
said 'write to an int'
./app

# This source needs a repair for its texture.
write sizes.c '#include <cuda_runtime_api.h>' '#include <npp.h>' 'int main(void) { int levels[3] = {1, 2, 3}; SIZE size;' \
    'nppiHistogramEvenGetBufferSize_8u_C3R(10, levels, &size); return size != 30; }'
echo 'void* old = (void*)cudaBindTexture;' >> sizes.c
refuses cudacc -w -I$mock -DSIZE=int -c sizes.c
said 'sizes.c:4: nppiHistogramEvenGetBufferSize_8u_C3R would write 8 bytes'
mends cudacc -w -I$mock -DSIZE=size_t -c sizes.c
