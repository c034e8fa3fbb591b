#!/usr/bin/env bash
# A function with a bare return may hand on the result of its last call. 0 is wrong if any caller reads that.
. "$(dirname "$0")/compilers.bash"

use_c_compiler

program '#include <string.h>' 'int order(const void* a, const void* b) { strcmp(a, b); return; }' \
    'int main(void) { char names[][2] = {"b", "a"}; qsort(names, 2, 2, order); puts(names[0]); }'
is_refused '0 is right for main.c:5'

write user.cpp 'extern "C" int half(int);' 'namespace grid { int size() { return half(3); } }'
program 'int half(int n) { if (n % 2) return;' 'return n / 2; }' 'int main(void) { return 0; }'
is_refused '0 is right for user.cpp:2'
rm user.cpp

# The C library ignores what a handler returns.
program '#include <signal.h>' 'int caught(int);' 'int caught(int number) { puts("caught"); return; }' \
    'int main(void) { signal(SIGINT, (void (*)(int))caught); raise(SIGINT); }'
runs_as caught
