#!/usr/bin/env bash
# -rdc is refused if two files would share a kernel that uses a static variable or a constant of each.
. "$(dirname "$0")/../common.bash"

write step.h 'template <class T> __global__ void step(T* p) { *p *= gain[*p] + offset; }'
write main.cu '#include "gain.h"' 'const int offset = 1;' '#include "step.h"' '__device__ int next(int);' \
    '__global__ void count(int* p) { *p = next(*p); }' 'int main() { SET; step<<<1, 1>>>((int*)0); }'
write next.cu '#include "gain.h"' 'const int offset = 1;' '#include "step.h"' '__device__ int next(int x) { return x + 1; }' \
    'void scale(int* p) { SET; step<<<1, 1>>>(p); }'

# Each file fills its own copy, and one kernel would read only one of them.
write gain.h 'static __constant__ int gain[2];' '#define SET cudaMemcpyToSymbol(gain, __FILE__, 4)'
refuses cudacc main.cu next.cu -o app
said 'void step<int>(int*)' 'its own gain'
test ! -e app

# Either copy of a table will do.
write gain.h 'static __constant__ int gain[2] = {3, 4};' '#define SET'
mends cudacc -c main.cu
cudacc -dc next.cu
mends cudacc-c++ main.o next.o -o app

sed -i 's/offset = 1/offset = 2/' next.cu
cudacc -dc next.cu
refuses cudacc-c++ main.o next.o -o app
said 'even without optimisation'
