#!/usr/bin/env bash
# The types of a .cu file come from a compile of its host code, whose command names no temporary of nvcc's.
. "$(dirname "$0")/../common.bash"

cat jit.cpp triple.cu > one.cu
CUDACC_LOG=build.log mends cudacc one.cu -o app
said -lnvrtc
prints NVRTC_SUCCESS ./app
grep 'run: .* -c ' build.log > compiles
not grep -e tmpxft_ -e 'one\.cu$' compiles

need_header nvrtc.h
sed -i 's/(int result)/(double result)/' one.cu
refuses cudacc one.cu -o app
said 'yours is' double
