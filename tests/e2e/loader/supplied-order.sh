#!/usr/bin/env bash
# A library that run or fix supplies takes over no function from one that the loader would search first.
. "$(dirname "$0")/../common.bash"
need patchelf

mkdir fast lib
shared_library fast/fast 'const char* method(void) { return "fast"; }' -Wl,-soname,libfast.so
shared_library lib/plain 'const char* method(void) { return "plain"; } void start(void) {}' -Wl,-soname,libplain.so
write main.c '#include <stdio.h>' 'const char* method(void); void start(void);' 'int main(void) { start(); puts(method()); }'
link() { gcc main.c -Lfast -Llib -Wl,--no-as-needed,-rpath,"$PWD/fast" "$@"; }

link -lfast -lplain -o fast-first
prints fast cudacc run -- ./fast-first
link -lplain -lfast -o plain-first
prints plain cudacc run -- ./plain-first

link -lfast -lplain -o underlinked
patchelf --remove-needed libplain.so underlinked
prints fast cudacc run -- ./underlinked
mends cudacc fix underlinked
prints fast ./underlinked
