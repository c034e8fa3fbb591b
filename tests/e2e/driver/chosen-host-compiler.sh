#!/usr/bin/env bash
# The chosen compiler compiles and links, and the stronger choice wins.
. "$(dirname "$0")/../common.bash"

need g++-11
unset CUDAHOSTCXX
write version.cu '#include <cstdio>' 'int main() { printf("%d\n", __GNUC__); }'
CUDAHOSTCXX=g++-11 cudacc version.cu -Xlinker -Map=map -o app
prints 11 ./app
grep -q /11/crtbegin map
CUDAHOSTCXX=absent NVCC_CCBIN=g++-11 prints 11 cudacc-cc -dumpversion
NVCC_CCBIN=absent CUDACC_HOST_COMPILER=g++-11 prints 11 cudacc-c++ -dumpversion
CUDACC_HOST_COMPILER=absent cudacc -ccbin g++-11 -c version.cu
CUDAHOSTCXX=cudacc-c++ cudacc -c version.cu
