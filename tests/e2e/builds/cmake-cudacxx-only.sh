#!/usr/bin/env bash
# With CUDACXX alone the link is mended, also from an empty environment, for a retired architecture.
. "$(dirname "$0")/../common.bash"

cp jit.cpp jit.cu
write CMakeLists.txt 'cmake_minimum_required(VERSION 3.18)' 'set(CMAKE_CUDA_ARCHITECTURES 30)' \
    'project(demo LANGUAGES CUDA)' 'add_executable(app jit.cu triple.cu)'
CUDACXX=cudacc is_untouched cmake -S . -B 'my build'
mends env -i PATH="$(dirname "$(command -v nvcc)"):/usr/bin:/bin" "$(command -v cmake)" --build 'my build'
said -lnvrtc
prints NVRTC_SUCCESS 'my build/app'
