#!/usr/bin/env bash
# What only an edit mends is refused with the file, the line and the replacement.
. "$(dirname "$0")/../common.bash"

# explains ADVICE CODE
explains() {
    write old.cu '// The fault is on the next line.' "$2"
    refuses cudacc -arch=sm_80 -c old.cu
    said old.cu:2 "$1"
    shows error
}
explains cudaTextureObject_t 'texture<float, 1> table;'
explains __shfl_down_sync '__global__ void k(int* p) { *p = __shfl_down(*p, 1); }'
explains __ballot_sync '__global__ void k(int* p) { *p = __ballot(*p); }'
explains '__host__ __device__' 'struct P { int x; P(int v) : x(v) {} }; __global__ void k(int* p) { *p = P(1).x; }'
explains cusparseSpMV 'void f() { cusparseScsrmv(); }'
((cuda_major < 13)) || explains cudaDevAttrClockRate 'int f(cudaDeviceProp card) { return card.clockRate; }'
