#!/usr/bin/env bash
# A callback of another type, or an integer for a pointer, passes again only if no bit is lost.
. "$(dirname "$0")/compilers.bash"

use_c_compiler

program '#include <pthread.h>' 'int order(int* a, int* b) { return *a - *b; }' \
    'int seen; void work(void* id) { seen = (long)id; }' \
    'int main(void) { int v[] = {3, 1, 2}; int id = 5; pthread_t thread;' 'qsort(v, 3, sizeof *v, order);' \
    'pthread_create(&thread, 0, work, id);' 'pthread_join(thread, 0); printf("%d %d\n", v[0], seen); }'
runs_as '1 5' -pthread

program 'double order(const void* a, const void* b) { return *(double*)a - *(double*)b; }' \
    'int main(void) { double v[] = {3, 1}; qsort(v, 2, sizeof *v, order); }'
is_refused 'double is passed as int'

program 'int main(void) { char end = NULL; int v = 4; unsigned long long address = &v; int* back = address;' \
    'printf("%d %d\n", end, *back); }'
runs_as '0 4'

program 'int main(void) { int none = NULL;' 'int address = malloc(4);' 'return none + !address; }'
is_refused 'main.c:4: void * is used as int, and that cuts a 64-bit pointer'

program 'void measure(size_t* n) { *n = 1; }' 'int main(void) { size_t n = 0; measure(n); }'
is_refused 'an & or a * seems to be missing'
