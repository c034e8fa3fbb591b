#!/usr/bin/env bash
# A library that stands before its user is repeated after it, and stays static if it was.
. "$(dirname "$0")/../common.bash"

need_library libz.so libz.a
write main.c '#include <stdio.h>' '#include <zlib.h>' 'int main(void) { printf("%lx\n", crc32(0, (Bytef*)"a", 1)); }'
mends cudacc gcc -Wl,--as-needed -lz main.c -o app
said as-needed
prints e8b7be43 ./app

mends cudacc gcc -Wl,-Bstatic -lz -Wl,-Bdynamic main.c -o app
prints e8b7be43 ./app
not needs_library app libz

mends cudacc gcc -static main.c -o app
prints e8b7be43 ./app
