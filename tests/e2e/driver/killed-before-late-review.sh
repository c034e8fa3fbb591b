#!/usr/bin/env bash
# A SIGKILL between a compile and the review of its PTX leaves no output for make to take.
. "$(dirname "$0")/killing.bash"

need_cuda_13
write kernel.cu '__global__ void shift(int* to, const int* from) { to[threadIdx.x] = from[threadIdx.x] + 1; }' \
    'void start(int* first) { shift<<<1, 32>>>(first + 1, first); }'
is_killed_after '* -c *cudafe1.cpp*' cudacc -ccbin "$PWD/tools/g++" -arch=sm_35 -c kernel.cu
test ! -e kernel.o
