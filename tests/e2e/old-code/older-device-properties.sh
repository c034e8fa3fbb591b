#!/usr/bin/env bash
# An object with an earlier toolkit's cudaDeviceProp gets no runtime that would write past it.
. "$(dirname "$0")/../common.bash"

need_cuda_13
old_header='struct cudaDeviceProp { int clockRate, kernelExecTimeoutEnabled, maxTexture1DLinear; };
extern "C" int cudaGetDeviceProperties(cudaDeviceProp*, int), cudaThreadSynchronize();'
write described.cpp "$old_header" 'int main() { cudaDeviceProp p; return cudaGetDeviceProperties(&p, 0); }'
write waits.cpp "$old_header" 'int main() { cudaDeviceProp p; return cudaGetDeviceProperties(&p, 0) + cudaThreadSynchronize(); }'
g++ -g -c described.cpp
g++ -c waits.cpp
refuses cudacc-c++ described.o -o app
said 'described.o was compiled with an earlier CUDA'
# clang writes .debug_str_offsets ahead of .debug_str.
if command -v clang++ > /dev/null; then
    clang++ -gdwarf-5 -c described.cpp -o by_clang.o
    refuses cudacc-c++ by_clang.o -o app
    said 'by_clang.o was compiled with an earlier CUDA'
fi
refuses cudacc-c++ waits.o "${cudart[@]}" -o app
said 'it calls cudaThreadSynchronize'

write current.cpp '#include <cuda_runtime.h>' 'int main(int argc, char**) { cudaDeviceProp p; return argc > 1 && cudaGetDeviceProperties(&p, 0); }'
g++ -g -I"$cuda_include" -c current.cpp
mends cudacc-c++ current.o -o app
./app
