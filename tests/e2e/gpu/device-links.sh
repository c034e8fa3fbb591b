#!/usr/bin/env bash
# Kernels compute the right values after a device link that cudacc added or retargeted.
. "$(dirname "$0")/../common.bash"

need_gpu
mends cudacc -arch=native caller.cu callee.cu -o app
prints 42 ./app gpu
for flags in -O2 -dlto; do
    plain_nvcc -arch=native $flags -dc caller.cu callee.cu
    mends cudacc-c++ caller.o callee.o -o app
    prints 42 ./app gpu
done
plain_nvcc -arch=native -dc caller.cu callee.cu
cudacc caller.o callee.o -o app 2> log
prints 42 ./app gpu
