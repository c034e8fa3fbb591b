#!/usr/bin/env bash
# A launch is bridged to its kernel. A plain call of a kernel or a device function is not.
. "$(dirname "$0")/../common.bash"

write kernel.cu '__global__ void fill(int*) {}' '__device__ int fold(int x) { return x / 2; }' \
    'const void* address() { return (const void*)fill; }'
write launch.cu 'extern "C" __global__ void fill(int*); const void* address();' \
    'int main(int argc, char**) { if (argc > 1) fill<<<1, 1>>>(nullptr); return (const void*)fill != address(); }'
write call.cu 'extern "C" void fill(int*); int main() { fill(nullptr); }'
write fold.c 'int fold(int); int main(void) { return fold(0); }'
plain_nvcc -c launch.cu call.cu
for level in -O0 -O3; do
    plain_nvcc $level -c kernel.cu
    mends cudacc launch.o kernel.o -o app
    ./app
    refuses cudacc call.o kernel.o -o app
    said '__global__ function is called without a launch'
    refuses cudacc fold.c kernel.o -o app
    said '__device__ function'
done
