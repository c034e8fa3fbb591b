#!/usr/bin/env bash
# Calls with their old arguments compile through a header that stays installed.
. "$(dirname "$0")/../common.bash"

need_cuda_13
write context.c '#include <cuda.h>' \
    'int main(int argc, char** argv) { CUcontext context; return argc > 1 && (cuCtxCreate(&context, 0, 0) || cuCtxCreate(&context, 0, 0, 0)); }'
mends cudacc -MD -MF context.d context.c -o app
with_driver ./app
header=$(grep -o '[^ ]*compat/context.h' context.d)
test -e "$header"

write hints.cu 'void hint(void* p) { cudaMemAdvise(p, 1, cudaMemAdviseSetReadMostly, 0); cudaMemPrefetchAsync(p, 1, cudaCpuDeviceId); }'
mends cudacc -c hints.cu
said memory_hints.h
