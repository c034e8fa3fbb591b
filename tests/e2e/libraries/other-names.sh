#!/usr/bin/env bash
# Another system's name is translated, and a retired library dropped. An unknown one is not.
. "$(dirname "$0")/../common.bash"

need_library libz.so
write main.c 'const char* zlibVersion(void); int main(void) { return !zlibVersion(); }'
mends cudacc gcc main.c -lzlib -lcutil_x86_64 -o app
said 'replaced -lzlib with -lz' 'dropped -lcutil_x86_64'
./app
refuses cudacc gcc main.c -lz -lplugins -o app
said 'cannot find -lplugins'

write timer.c 'int cutCreateTimer(void); int main(void) { return cutCreateTimer(); }'
refuses cudacc gcc timer.c -lcutil -o app
said sdkCreateTimer
