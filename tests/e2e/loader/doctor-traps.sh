#!/usr/bin/env bash
# doctor knows the stub, an old driver, a GPU without code and two runtimes.
. "$(dirname "$0")/../common.bash"

mkdir stub old
cp "$cuda_lib/stubs/libcuda.so" stub/libcuda.so.1
gcc -shared -fPIC native.c -L"$cuda_lib/stubs" -lcuda -o libnative.so
LD_LIBRARY_PATH=stub exits_with 1 cudacc doctor libnative.so
shows "toolkit's stub"

# A driver for CUDA 11.4 with one sm_61 card.
shared_library old/cuda 'int cuInit() { return 0; } int cuDriverGetVersion(int* v) { *v = 11040; return 0; }
    int cuDeviceGetCount(int* n) { *n = 1; return 0; } int cuDeviceGetAttribute(int* v, int a) { *v = a == 75 ? 6 : 1; return 0; }'
mv old/libcuda.so old/libcuda.so.1
plain_nvcc -arch=sm_80 -shared -cudart shared -Xcompiler -fPIC -Xlinker -rpath="$cuda_lib" triple.cu -o libtriple.so
LD_LIBRARY_PATH=old exits_with 1 cudacc doctor libtriple.so
shows 'driver is too old' 'none that runs' sm_61
LD_LIBRARY_PATH=old exits_with 1 cudacc doctor
shows 'driver is too old' 'nvcc accepts it' '(in use)'

shared_library ancient 'int ancient;' -Wl,-soname,libcudart.so.9.0
shared_library both 'int both;' -Wl,--no-as-needed -L. -lancient -ltriple "$origin"
exits_with 1 cudacc doctor libboth.so
shows 'another major version'
cp libancient.so libcudart.so.9.0
exits_with 1 cudacc doctor libboth.so
shows 'more than one CUDA runtime'
