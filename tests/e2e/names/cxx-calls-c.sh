#!/usr/bin/env bash
# An exception crosses a bridge, and a function keeps one address, also in a shared library.
. "$(dirname "$0")/../common.bash"

write walk.c 'void visit(void (*each)(int)) { each(7); }' 'int same(void (*f)(void (*)(int))) { return f == visit; }'
write main.cpp '#include <cstdio>' 'void visit(void (*)(int)); int same(void (*)(void (*)(int)));' \
    'int main() { try { visit([](int i) { throw i; }); } catch (int i) { std::printf("%d %d\n", i, same(visit)); } }'
gcc -fPIC -fexceptions -c walk.c
gcc -shared walk.o -o libwalk.so
g++ -c main.cpp
for linker in $(linkers); do
    for definition in walk.o -lwalk; do
        mends cudacc g++ -fuse-ld="$linker" main.o -L. "$definition" "$origin" -o app
        prints '7 1' ./app
    done
done
