#!/usr/bin/env bash
# Code for a retired architecture runs on this GPU, also with relocatable device code.
. "$(dirname "$0")/../common.bash"

need_gpu
mends cudacc -arch=sm_20 jit.cpp triple.cu -o app
prints 42 ./app gpu
mends cudacc -arch=sm_35 -rdc=true caller.cu callee.cu -o app
prints 42 ./app gpu
exits_with 0 cudacc doctor app

write context.cpp '#include <cuda.h>' 'int main() { CUcontext context; return cuInit(0) || cuCtxCreate(&context, 0, 0); }'
mends cudacc context.cpp -o app
./app
