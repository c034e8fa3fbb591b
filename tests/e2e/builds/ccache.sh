#!/usr/bin/env bash
# ccache keeps its hits in front of cudacc and behind it.
. "$(dirname "$0")/../common.bash"

need ccache
export CCACHE_DIR=$PWD/cache
hits() { ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { sum += $2 } END { print sum }'; }
for _ in 1 2; do CCACHE_COMPILERTYPE=nvcc ccache cudacc -c triple.cu; done
for _ in 1 2; do ccache cudacc-c++ -c jit.cpp; done
for _ in 1 2; do cudacc ccache gcc -c native.c; done
prints 3 hits
mends cudacc ccache g++ jit.o triple.o -o app
prints NVRTC_SUCCESS ./app
