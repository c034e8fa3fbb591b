#!/usr/bin/env bash
# An nvcc link for another architecture than the objects' does not lose their kernels.
. "$(dirname "$0")/../common.bash"

plain_nvcc -gencode arch=compute_90,code=sm_90 -dc caller.cu callee.cu
for architecture in -O2 -arch=sm_80; do
    mends cudacc $architecture caller.o callee.o -o app
    said sm_90
    has_device_code_for app sm_90
done
mends cudacc -dlink caller.o callee.o -o linked.o
has_device_code_for linked.o sm_90
is_untouched cudacc -arch=sm_90 caller.o callee.o -o app
