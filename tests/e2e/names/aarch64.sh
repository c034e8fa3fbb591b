#!/usr/bin/env bash
# Aliases and jumps work in a cross link for AArch64.
. "$(dirname "$0")/../common.bash"

need aarch64-linux-gnu-g++ qemu-aarch64
write main.c '#include <stdio.h>' 'double near(int, double); double far(int, ...);' \
    'int main(void) { printf("%g %g\n", near(1, 2.5), far(2, 4.25)); }'
write near.cpp 'double near(int a, double b) { return a + b; }'
write far.cpp '#include <cstdarg>' 'double far(int a, ...) { va_list rest; va_start(rest, a); return a * va_arg(rest, double); }'
aarch64-linux-gnu-g++ -shared -fPIC far.cpp -o libfar.so
mends cudacc aarch64-linux-gnu-gcc main.c near.cpp -L. -lfar "$origin" -o app
said 'bridged'
prints '3.5 8.5' qemu-aarch64 -L /usr/aarch64-linux-gnu ./app
