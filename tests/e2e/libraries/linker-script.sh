#!/usr/bin/env bash
# Inputs that a linker script names are part of the analysis.
. "$(dirname "$0")/../common.bash"

write part.c 'double cbrt(double); int part(int x) { return cbrt(x) - 1; }'
write main.c 'int part(int); int main(int argc, char** argv) { return part(argc); }'
gcc -c part.c
ar rcs libreal.a part.o
write libfront.so '/* a script */ GROUP ( libreal.a )'
mends cudacc gcc main.c -L. -lfront -o app
said 'libreal.a(part.o) needs cbrt'
./app
