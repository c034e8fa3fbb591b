#!/usr/bin/env bash
# A kernel that launches a kernel gets -rdc, and under g++, the device runtime.
. "$(dirname "$0")/../common.bash"

write nested.cu '__global__ void child() {} __global__ void parent() { child<<<1, 1>>>(); } int main() {}'
mends cudacc -arch=sm_80 -c nested.cu
said -rdc=true
mends cudacc-c++ nested.o -o app
said -dlink -lcudadevrt
./app

# No link follows that could finish this file.
refuses cudacc -arch=sm_80 -cubin nested.cu
said 'nvcc -dlink -cubin'
test ! -e nested.cubin
