#!/usr/bin/env bash
# The sign of lockstep is sought in the compiled code, where no macro or conditional hides it.
. "$(dirname "$0")/../common.bash"

need_cuda_13
write sum.cu '#define kernel __global__ void' 'int pick(int n) {' '#ifdef BIG' 'if (n > 1024) {' '#else' 'if (n > 256) {' '#endif' \
    'return 1; } return 0; }' 'kernel sum(int* out) { extern __shared__ int cells[]; volatile int* s = cells; s[threadIdx.x] = 1; *out = s[0]; }'
mends cudacc -arch=sm_35 -ptx sum.cu
said sum.cu:9
grep -q '^.target sm_[356]' sum.ptx

sed -i 's/^kernel.*/void wait() { volatile int n = 0; n = n + 1; }/' sum.cu
mends cudacc -arch=sm_35 -ptx sum.cu
not said lockstep
