#!/usr/bin/env bash
# nvcc stops at the retired architecture. What only looks like a further fault is neither repaired nor refused.
. "$(dirname "$0")/../common.bash"
need_cuda_13

needs_only_architecture() {
    write old.cu "$@"
    mends cudacc -arch=sm_20 -w -c old.cu
    prints '[architecture]' grep -o '\[[a-z-]*\]$' log
}

needs_only_architecture '#include <cuda.h>' '#define TRACE(call)' \
    'int rate() { CUdevprop gpu; cuDeviceGetProperties(&gpu, 0); return gpu.clockRate; }' \
    'int main() { cudaDeviceProp gpu; cudaGetDeviceProperties(&gpu, 0); TRACE(cudaThreadExit()); return gpu.major; }'
needs_only_architecture '#define SHIM(name) inline cudaError_t cudaThread##name() { return cudaDevice##name(); }' \
    'SHIM(Synchronize)' 'int main() { return cudaThreadSynchronize(); }'
