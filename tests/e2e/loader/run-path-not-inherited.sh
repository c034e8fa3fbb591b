#!/usr/bin/env bash
# A RUNPATH that covers a dependency's dependency is made to reach it.
. "$(dirname "$0")/../common.bash"

mkdir lib
shared_library lib/base 'int base(void) { return 0; }'
shared_library lib/top 'int base(void); int top(void) { return base(); }' -Llib -lbase
write main.c 'int top(void); int main(void) { return top(); }'
for linker in $(linkers); do
    mends cudacc gcc -fuse-ld="$linker" main.c -Llib -ltop -Wl,--enable-new-dtags,-rpath,"$PWD/lib" -o app
    said libbase.so
    ./app
done
is_untouched cudacc gcc main.c -Llib -ltop -Wl,--disable-new-dtags,-rpath,"$PWD/lib" -o app
