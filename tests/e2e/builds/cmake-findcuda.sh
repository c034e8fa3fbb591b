#!/usr/bin/env bash
# wrap reaches CMake's old FindCUDA.
. "$(dirname "$0")/../common.bash"

write CMakeLists.txt 'cmake_minimum_required(VERSION 3.18)' 'project(demo LANGUAGES C CXX)' 'find_package(CUDA REQUIRED)' \
    'cuda_add_executable(app jit.cpp triple.cu OPTIONS -arch=sm_20)'
need_nvidia_layout
is_untouched cudacc wrap -- cmake -S . -B b
mends cudacc wrap -- cmake --build b
said sm_20 -lnvrtc
prints NVRTC_SUCCESS b/app
