#!/usr/bin/env bash
# A name that only a library's dependency has is linked from that dependency.
. "$(dirname "$0")/../common.bash"

shared_library base 'int base(void) { return 40; }'
shared_library top 'int base(void); int top(void) { return base() - 38; }' -L. -lbase "$origin"
write main.c '#include <stdio.h>' 'int base(void), top(void); int main(void) { printf("%d\n", base() + top()); }'
mends cudacc gcc main.c -L. -ltop "$origin" -o app
said 'added -lbase'
prints 42 ./app
