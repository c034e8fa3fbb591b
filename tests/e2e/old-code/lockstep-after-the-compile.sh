#!/usr/bin/env bash
# A plain kernel's PTX comes from the compile itself. If that shows an exchange, the call starts again, and a
# refusal leaves no output.
. "$(dirname "$0")/../common.bash"

need_cuda_13
export CUDACC_LOG=$PWD/runs
trials() { grep -c -e '-ptx -lineinfo' runs || true; }
has_lockstep() { grep -aq '^.target sm_60' "$1"; }
write kernel.cu '__global__ void shift(int* to, const int* from) { to[threadIdx.x] = from[threadIdx.x] + 1; }' \
    'void start(int* first, int* second) { shift<<<1, 32>>>(first, second); }'
mends cudacc -arch=sm_35 -c kernel.cu
not said lockstep
prints 0 trials

# Only the launch shows that neighbours meet.
sed -i 's/(first, second)/(first + 1, first)/' kernel.cu
# The second time, the cache tells the loop not to wait.
for compiles in 2 1; do
    rm runs kernel.o
    mends cudacc -arch=sm_35 --no-compress -c kernel.cu
    said 'kernel.cu:1 may count on'
    has_lockstep kernel.o
    prints 1 trials
    prints "$compiles" grep -c 'run: .* -c kernel.cu -arch=sm_75' runs
done

write main.c 'int main(void) { return 0; }'
CUDACC_DISABLE=warp-lockstep refuses cudacc -arch=sm_35 kernel.cu main.c -o app
said 'is switched off'
shows 'Unsupported gpu architecture'
not test -e app

# The link reads the object's PTX too.
rm runs
write plain.cu '__global__ void fill(int* cells) { cells[threadIdx.x] = 1; }'
write old.cpp '#include <cuda_runtime.h>' 'int main(int count, char**) { return count > 1 && cudaThreadSynchronize(); }'
is_untouched cudacc --no-compress -c plain.cu kernel.cu
mends cudacc -c old.cpp
is_untouched cudacc plain.o old.o -o app
prints 0 trials
mends cudacc plain.o kernel.o old.o -o app
said 'compiled kernel.cu again'
has_lockstep app
./app
