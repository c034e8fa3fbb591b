#!/usr/bin/env bash
# A call of the toolkit's saturate(float) does not fall to the project's saturate(int).
. "$(dirname "$0")/../common.bash"

write pixel.cu '__device__ int saturate(int x) { return x > 255 ? 255 : x; }' \
    '__global__ void k(NUMBER* p) { *p = saturate(*p); }'
refuses cudacc -arch=sm_35 -DNUMBER=float -c pixel.cu
said 'now goes to the saturate of pixel.cu:1'
mends cudacc -arch=sm_35 -DNUMBER=short -c pixel.cu

sed -i '1i template <class T> __device__ T saturate(T x) { return x < 0 ? 0 : x > 1 ? 1 : x; }' pixel.cu
mends cudacc -arch=sm_35 -DNUMBER=float -c pixel.cu
