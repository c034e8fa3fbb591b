#!/usr/bin/env bash
# -rdc is refused if two files give a header's kernel their own type or enum constant under one name.
. "$(dirname "$0")/../common.bash"

write put.h 'template <int N> __global__ void put(int* p) { *p = N * sizeof(real) + block; }'
write main.cu 'typedef float real;' 'enum { block = 16 };' '#include "put.h"' '__device__ int next(int);' \
    '__global__ void count(int* p) { *p = next(*p); }' 'void first(int* p) { put<1><<<1, 1>>>(p); }' 'int main() {}'
mends cudacc -c main.cu
compile_next_with() {
    write next.cu "$1" '#include "put.h"' '__device__ int next(int x) { return x + 1; }' \
        'void second(int* p) { put<1><<<1, 1>>>(p); }'
    cudacc -dc next.cu
}

compile_next_with 'typedef double real; static const long block = 16;'
refuses cudacc-c++ main.o next.o -o app
said 'void put<1>(int*)'
compile_next_with 'typedef float real; enum { block = 32 };'
refuses cudacc-c++ main.o next.o -o app
said 'void put<1>(int*)'
test ! -e app

compile_next_with 'typedef float real; enum { block = 16 };'
mends cudacc-c++ main.o next.o -o app
./app
