#!/usr/bin/env bash
# A library whose -L was forgotten is found beside the inputs, unless there are two.
. "$(dirname "$0")/../common.bash"

write main.c 'int zero(void); int main(void) { return zero(); }'
write zero.c 'int zero(void) { return 0; }'
gcc -c zero.c
mkdir lib
ar rcs lib/libzero.a zero.o
mends cudacc gcc main.c -lzero -o app
said 'added -Llib for -lzero'
./app
cp lib/libzero.a .
refuses cudacc gcc main.c -lzero -o app
said 'name the one that you mean'
