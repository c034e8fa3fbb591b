#!/usr/bin/env bash
# A repaired link compiles nothing again, a warning shows once, and --run runs once.
. "$(dirname "$0")/../common.bash"

write counting '#!/bin/sh' 'case "$*" in *" -c "*triple.cudafe1.cpp*) echo >> compiles ;; esac' 'exec g++ "$@"'
chmod +x counting
mends cudacc -ccbin "$PWD/counting" jit.cpp triple.cu -o app
prints 1 grep -c '' compiles

write warn.cpp '#warning first' 'uint32_t late;'
mends cudacc g++ -c warn.cpp
prints 1 grep -c 'warning: #warning first' log
not shows error

# A program that compiles kernels itself may print what looks like nvcc's error.
write jit.c '#include <stdio.h>' 'int main(void) { puts("ran"); fputs("k.cu(1): error: identifier \"assert\" is undefined\n", stderr); return 1; }'
fails_plainly cudacc jit.c --run
prints 1 grep -c '^ran' log
