#!/usr/bin/env bash
# A kernel template that is launched from another file links again.
. "$(dirname "$0")/../common.bash"

need_cuda_13
write fill.cu 'template <class T> __global__ void fill(T*) {}' 'template __global__ void fill(float*);' \
    'const void* address() { return (const void*)fill<float>; }'
write main.cu 'template <class T> __global__ void fill(T*); const void* address();' \
    'int main() { return (const void*)fill<float> != address(); }'
mends cudacc main.cu fill.cu -o app
said -static-global-template-stub=false
./app
plain_nvcc -O3 -c fill.cu
refuses cudacc main.cu fill.o -o app
said 'compile fill.o again'
