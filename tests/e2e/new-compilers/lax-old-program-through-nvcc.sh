#!/usr/bin/env bash
# The review of an old program compiles behind a list of options that a repair gave to -Xcompiler.
. "$(dirname "$0")/compilers.bash"

need_cuda_13
need_tools gcc-15
write old.c '#include <cuda.h>' 'int main(void) { CUcontext context; size_t address; float* host;' \
    'cuCtxCreate(&context, 0, 0);' 'cuMemAlloc(&address, 4);' 'cuMemAllocHost(&host, 4); }'
mends cudacc -ccbin "$tools/gcc-15/bin/g++" -c old.c
said lax-c changed-signature

sed -i 's/^cuMemAlloc(.*/host = made();/; 1a int made();' old.c
refuses cudacc -ccbin "$tools/gcc-15/bin/g++" -c old.c
said old.c:5
