#!/usr/bin/env bash
# Each compiler's object gets its own OpenMP runtime.
. "$(dirname "$0")/../common.bash"

write team.c '#include <omp.h>' '#include <stdio.h>' 'int main(void) {' '#pragma omp parallel num_threads(3)' \
    '#pragma omp single' 'printf("%d\n", omp_get_num_threads()); }'
gcc -fopenmp -c team.c
mends cudacc -o app team.o
prints 3 ./app
needs_library app libgomp

need clang
clang -fopenmp -c team.c 2> log || skip "clang's OpenMP is not installed"
mends cudacc gcc -o app team.o
prints 3 ./app
not needs_library app libgomp
