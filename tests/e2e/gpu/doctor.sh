#!/usr/bin/env bash
# doctor sees the real driver and GPU, and a program that has no code for it.
. "$(dirname "$0")/../common.bash"

need_gpu
exits_with 0 cudacc doctor
shows 'driver for CUDA' '(sm_'
other=75
if shows '(sm_7'; then other=80; fi
plain_nvcc -gencode arch=compute_$other,code=sm_$other jit.cpp triple.cu -lnvrtc -Xlinker -rpath="$cuda_lib" -o app
prints -1 ./app gpu
exits_with 1 cudacc doctor app
shows 'none that runs'
