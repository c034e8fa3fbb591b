#!/usr/bin/env bash
# nvcc -ptx runs no pass for the host, so an #error there does not put off the proof.
. "$(dirname "$0")/../common.bash"

kernel() {
    write kernel.cu '#if __CUDA_ARCH__ < 200' '#error This needs Fermi.' '#endif' \
        'extern "C" __global__ void set(int* cell) {' "#if __CUDA_ARCH__ $1 350" '*cell = 7;' '#endif' '}'
}
kernel '=='
refuses cudacc -arch=sm_35 -ptx kernel.cu
said 'kernel.cu:6 is only for certain GPUs'

kernel '>='
mends cudacc -arch=sm_35 -ptx kernel.cu
grep -q 'st\.global' kernel.ptx
