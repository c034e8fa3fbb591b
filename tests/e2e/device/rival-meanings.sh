#!/usr/bin/env bash
# -rdc is refused whatever makes two copies of a kernel differ, and not where they are the same.
. "$(dirname "$0")/../common.bash"

write put.h 'template <class T> __global__ void put(T* p) { *p = own::scaled(*p); }'
# link_with MAIN NEXT [OPTION] gives each source its own definitions.
link_with() {
    write main.cu "namespace own { $1 }" '#include "put.h"' '__device__ int next(int);' \
        '__global__ void count(int* p) { *p = next(*p); }' 'void first(double* p) { put<<<1, 1>>>(p); }' 'int main() {}'
    write next.cu "namespace own { $2 }" '#include "put.h"' '__device__ int next(int x) { return x + 1; }' \
        'void second(double* p) { put<<<1, 1>>>(p); }'
    cudacc -arch=sm_80 "${@:3}" main.cu next.cu -o app
}
scaling() { echo "static __device__ ${2:-} double scaled(double x) { return x * $1; }"; }

# A literal that lies beside the code, and a function that the kernel only calls.
refuses link_with "$(scaling 1.1)" "$(scaling 1.2)"
said 'different code for void put<double>(double*)'
refuses link_with "$(scaling 2 __noinline__)" "$(scaling 3 __noinline__)"
said 'different code for'
test ! -e app

mends link_with "$(scaling 2 __noinline__)" "$(scaling 2 __noinline__)"
./app

# An object that has only PTX is compared too.
cudacc -arch=sm_80 -c main.cu
cudacc -arch=compute_80 -dc next.cu
mends cudacc -arch=sm_80 main.o next.o -o app
sed -i 's/x \* 2/x * 3/' next.cu
cudacc -arch=compute_80 -dc next.cu
refuses cudacc -arch=sm_80 main.o next.o -o app
said 'different code for'

# The code is the same, but a launch with 256 threads would fail.
write put.h 'template <class T> __global__ void __launch_bounds__(own::threads) put(T* p) { *p = 1; }'
refuses link_with 'const int threads = 128;' 'const int threads = 256;'
said 'different code for'

# One file's specialization would replace the other's instance.
write put.h 'template <class T> __global__ void put(T* p) { *p = 1; }' \
    '#ifdef SPECIAL' 'template <> __global__ void put(double* p) { *p = 2; }' '#endif'
refuses link_with $'\n#define SPECIAL\n' ''
said 'different code for'

# Two tables with the same bytes, whose addresses lead to other code.
write put.h 'static __device__ double (*const steps[2])(double) = {own::scaled, nullptr};' \
    'template <class T> __global__ void put(T* p) { *p = steps[threadIdx.x](*p); }'
refuses link_with "$(scaling 2)" "$(scaling 3)"
said 'different code for'
mends link_with "$(scaling 2)" "$(scaling 2)"

# Each file's kernel reads a buffer of its own, which has another name.
write put.h 'template <class T> __global__ void put(T* p) { *p = own::cell(); }'
buffer() { echo "static __device__ int $1; static __device__ int cell() { return $1; } __global__ void set_$1() { $1 = 1; }"; }
refuses link_with "$(buffer left)" "$(buffer right)"
said 'its own left'

# Shared memory, virtual functions, text and the tables of the math library are the same in both.
write put.h '#include <cassert>' '#include <cstdio>' \
    'struct Shape { __device__ virtual double area(double x) { assert(x); printf("%f", x); return sin(x) / pow(x, 2.5); } };' \
    'template <class T> __global__ void put(T* p) {' '    __shared__ T tile[4096];' '    tile[threadIdx.x] = *p;' \
    '    __syncthreads();' '    *p = (new Shape)->area(tile[3]);' '}'
mends link_with '__global__ void greet() { printf("hello"); }' ''
mends link_with '' '' -G
