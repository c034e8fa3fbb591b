#!/usr/bin/env bash
# conda's gcc links a library that the system's gcc built. Its `specs` must not reach the trial of that source.
. "$(dirname "$0")/compilers.bash"

need_tools gcc-15
write main.c 'int seven(void);' 'int main(void) { return seven(); }'
write seven.cpp 'int seven() { return 7; }'
g++ -shared -fPIC seven.cpp -o libseven.so
mends cudacc "$tools/gcc-15/bin/gcc" main.c -L. -lseven "$origin" -o app
said bridged
exits_with 7 ./app
