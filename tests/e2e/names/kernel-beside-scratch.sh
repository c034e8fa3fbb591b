#!/usr/bin/env bash
# cudacc's own copy of a source is no rival definition, although TMPDIR lies beside the project.
. "$(dirname "$0")/../common.bash"

write kernel.cu '__global__ void store(int* cell) { *cell = 42; }'
write launch.cu 'extern "C" __global__ void store(int*);' 'int main(int count, char**) { if (count > 1) store<<<1, 1>>>(0); }'
mends cudacc launch.cu kernel.cu -o app
./app
