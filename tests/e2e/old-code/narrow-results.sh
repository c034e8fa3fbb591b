#!/usr/bin/env bash
# C only warns if an old program hands the driver an int for what is a size_t or a 64-bit address now.
. "$(dirname "$0")/../common.bash"

need_cuda_13
write old.c '#include <cuda.h>' 'int main(void) { CUcontext context; SIZE size, total; ADDRESS address; float* host;' \
    'cuCtxCreate(&context, 0, 0);' 'cuMemGetInfo(&size, &total);' 'cuMemAlloc(&address, 4);' 'cuMemAllocHost(&host, 4); }'
refuses cudacc -Xcompiler -w -DSIZE=unsigned -DADDRESS=CUdeviceptr -c old.c
said 'old.c:4: cuMemGetInfo' 'would write 8 bytes'
refuses cudacc -DSIZE=size_t -DADDRESS=unsigned -c old.c
said 'old.c:5: cuMemAlloc'

# These pointers have other types too, but the right width.
mends cudacc -DSIZE=long -DADDRESS=size_t -c old.c
