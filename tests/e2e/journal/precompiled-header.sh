#!/usr/bin/env bash
# A stale precompiled header still gives the old code, and with -fPIC gcc would read the new text instead.
. "$(dirname "$0")/../common.bash"

write start.h '#define START 7'
write count.c '#include "start.h"' 'int total = START;' 'int count(void) { return ++total; }'
gcc -fno-pie -x c-header start.h
cudacc gcc -fno-pie -c count.c
mends cudacc gcc -shared count.o -o libcount.so
prints 8 python3 -c 'import ctypes; print(ctypes.CDLL("./libcount.so").count())'

write start.h '#define START 70'
refuses cudacc gcc -shared count.o -o libcount.so
said 'has changed'
