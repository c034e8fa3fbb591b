#!/usr/bin/env bash
# -rdc is refused if it would merge two kernels that only share a name.
. "$(dirname "$0")/../common.bash"

write main.cu '__device__ int next(int);' 'template <class T> __global__ void step(T* p) { *p = next(*p); }' \
    'int main() { step<<<1, 1>>>((int*)0); }'
write next.cu '__device__ int next(int x) { return x + 1; }' 'template <class T> __global__ void step(T* p) { *p = 7; }' \
    'void reset(int* p) { step<<<1, 1>>>(p); }'
refuses cudacc main.cu next.cu -o app
said 'different code for void step<int>(int*)'
test ! -e app

# One definition, although only next.cu can inline the call.
write step.h '__device__ int next(int);' '#ifndef GAIN' '#define GAIN 1' '#endif' \
    'template <class T> __global__ void step(T* p) { *p = GAIN * next(*p); }'
write main.cu '#include "step.h"' 'int main() { step<<<1, 1>>>((int*)0); }'
write next.cu '#include "step.h"' '__device__ int next(int x) { return x + 1; }' 'void reset(int* p) { step<<<1, 1>>>(p); }'
mends cudacc main.cu next.cu -o app
mends cudacc -c main.cu
plain_nvcc -dc next.cu
refuses cudacc-c++ main.o next.o -o app
said 'cannot compare the source of next'
cudacc -lineinfo -dc next.cu
mends cudacc-c++ main.o next.o -o app

cudacc -DGAIN=3 -dc next.cu
refuses cudacc-c++ main.o next.o -o app
said 'even without optimisation'
