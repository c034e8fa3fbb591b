#!/usr/bin/env bash
# The toolkit's libraries are found when -L names an old folder, or one for another machine.
. "$(dirname "$0")/../common.bash"

mkdir old
shared_library old/nvrtc 'int placeholder;' -m32 -nostdlib
write main.c '#include <stdio.h>' 'const char* nvrtcGetErrorString(int); int cuInit(int);' \
    'int main(int argc, char** argv) { puts(nvrtcGetErrorString(argc > 1 ? cuInit(0) : 0)); }'
for linker in $(linkers); do
    mends cudacc gcc -fuse-ld="$linker" main.c -L/opt/cuda-5.0/lib64 -Lold -lnvrtc -lcuda -o app
    said 'another machine'
    prints NVRTC_SUCCESS with_driver ./app
    not grep stubs <<< "$(run_path app)"
done
