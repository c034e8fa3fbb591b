#!/usr/bin/env bash
# A call that only the device's pass sees must not go to std::clamp either.
. "$(dirname "$0")/../common.bash"

need_default_cxx17
write fit.cu '#include <algorithm>' 'using namespace std;' \
    '__host__ __device__ float clamp(float low, float high, float x) { return x < low ? low : x > high ? high : x; }' \
    '__host__ __device__ void fit(NUMBER* p) {' '#ifdef __CUDA_ARCH__' '    *p = clamp(p[1], p[2], *p);' '#endif' '}' \
    '__global__ void k(NUMBER* p) { fit(p); }'
refuses cudacc -arch=sm_35 -DNUMBER=double -c fit.cu
said 'device code now prefers std::clamp' fit.cu:6
mends cudacc -arch=sm_35 -DNUMBER=float -c fit.cu
not said clamp

# Nor if the project's function is hidden from the host as well.
write fit.cu '#include <algorithm>' 'using namespace std;' '#ifdef __CUDA_ARCH__' \
    '__device__ float clamp(float low, float high, float x) { return x < low ? low : x > high ? high : x; }' '#endif' \
    '__host__ __device__ void fit(double* p) {' '#ifdef __CUDA_ARCH__' '    *p = clamp(p[1], p[2], *p);' '#endif' '}' \
    '__global__ void k(double* p) { fit(p); }'
refuses cudacc -arch=sm_35 -c fit.cu
said 'device code now prefers std::clamp' fit.cu:4
