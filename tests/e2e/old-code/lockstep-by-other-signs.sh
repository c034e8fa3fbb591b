#!/usr/bin/env bash
# Whichever repair shows that a program had an older nvcc, its reduction had that nvcc's default, and lockstep.
. "$(dirname "$0")/../common.bash"

need_cuda_13
write sum.cuh '__global__ void sum(int* out) { __shared__ volatile int s[48]; s[threadIdx.x] += s[threadIdx.x + 16]; *out = s[0]; }'

write atomic.cu '#include "sum.cuh"' '__device__ double atomicAdd(double* sum, double value) { return *sum += value; }'
mends cudacc -c atomic.cu
said '[warp-lockstep]'

# A lost #include only suggests an age, so the source may speak against it.
write lost.cu '#include "sum.cuh"' 'uint8_t byte;'
mends cudacc -c lost.cu
said '[warp-lockstep]'
echo '__global__ void ported() { __syncwarp(); }' >> lost.cu
mends cudacc -c lost.cu
not said lockstep

# CMake passes this if the project names no architecture. Here only the link sees both sources.
default='--generate-code=arch=compute_75,code=[compute_75,sm_75]'
write main.cpp '#include <cuda_runtime.h>' 'int main() { return cudaThreadExit(); }'
mends cudacc -c main.cpp
cp sum.cuh sum.cu
is_untouched cudacc "$default" -c sum.cu
mends cudacc main.o sum.o -o app
said "compiled sum.cu again with Pascal's warp scheduling"

write both.cu '#include "sum.cuh"' '#include "main.cpp"'
mends cudacc "$default" -c both.cu
said '[warp-lockstep]'
mends cudacc -arch=sm_75 -c both.cu
not said lockstep
