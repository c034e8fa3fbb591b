#!/usr/bin/env bash
# A library that only another library needs is kept, under each linker.
. "$(dirname "$0")/../common.bash"

shared_library base 'int base(void) { return 0; }'
shared_library top 'int base(void); int top(void) { return base(); }'
write main.c 'int top(void); int main(void) { return top(); }'
for linker in $(linkers); do
    cudacc gcc -fuse-ld="$linker" -Wl,--as-needed main.c -L. -lbase -ltop "$origin" -o app 2> log
    ./app
done
