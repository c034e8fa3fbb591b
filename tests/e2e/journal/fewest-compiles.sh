#!/usr/bin/env bash
# An object that lacks -fPIC costs two runs of the compiler, and they do not depend on the other objects.
. "$(dirname "$0")/../common.bash"

for name in one two; do
    write $name.c "int ${name}_calls;" "int $name(void) { return ++${name}_calls; }"
done
cudacc gcc -fno-pie -c one.c two.c
# Without the name of the call's scratch folder.
runs_for_two() { sed -En 's|/cudacc-[^/]*/|/|g; s/.* (run|replay): (.* two\.c)$/\2/p' "$1"; }

CUDACC_LOG=both.log mends cudacc gcc -shared one.o two.o -o libboth.so
prints 1 python3 -c 'import ctypes; print(ctypes.CDLL("./libboth.so").two())'
runs_for_two both.log > runs
prints 2 grep -c '' runs

CUDACC_LOG=alone.log mends cudacc gcc -shared two.o -o libtwo.so
runs_for_two alone.log | cmp - runs
