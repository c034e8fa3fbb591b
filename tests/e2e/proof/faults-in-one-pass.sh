#!/usr/bin/env bash
# nvcc stops at the retired architecture. The other faults are found without a compile that fails, also under
# an #if and in a macro, but not where the compiler would never meet them.
. "$(dirname "$0")/../common.bash"
need_cuda_13

write old.cu '#define FINISH() cudaThreadSynchronize()' '#define UNUSED() cudaThreadExit()' \
    'texture<float> table;' 'int main() {' \
    '#ifdef __linux__' '    cudaBindTexture(0, table, 0, 4);' '#else' '    cudaThreadSetLimit(cudaLimitStackSize, 8);' '#endif' \
    '    FINISH();' '    cudaDeviceProp gpu;' '    cudaGetDeviceProperties(&gpu, 0);' '    return gpu.clockRate;' '}'
CUDACC_LOG=runs mends cudacc -arch=sm_20 -c old.cu
said '[architecture]' 'old.cu:6 uses cudaBindTexture' 'old.cu:10 uses a name' 'device_clockRate(&gpu)'
not said cudaThreadExit
not said cudaThreadSetLimit
prints 2 grep -c 'run: .* -c old\.cu' runs
