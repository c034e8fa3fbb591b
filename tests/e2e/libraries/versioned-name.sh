#!/usr/bin/env bash
# A library with only a versioned name is used, unless there are two versions.
. "$(dirname "$0")/../common.bash"

mkdir wheel
shared_library wheel/zero 'int zero(void) { return 0; }' -Wl,-soname,libzero.so.3
mv wheel/libzero.so wheel/libzero.so.3
write main.c 'int zero(void); int main(void) { return zero(); }'
mends cudacc gcc main.c -Lwheel -lzero "$origin/wheel" -o app
said -l:libzero.so.3
./app
prints libzero.so.3 ls wheel

shared_library wheel/zero 'int zero(void) { return 1; }' -Wl,-soname,libzero.so.4
mv wheel/libzero.so wheel/libzero.so.4
refuses cudacc gcc main.c -Lwheel -lzero -o app
said libzero.so.3 libzero.so.4
