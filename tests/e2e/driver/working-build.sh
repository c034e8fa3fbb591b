#!/usr/bin/env bash
# A build that works gives the same bytes and the same text.
. "$(dirname "$0")/../common.bash"

write main.c '#include <stdio.h>' 'int main(void) { int unused; puts("hello"); }'
for linker in $(linkers); do
    gcc -Wall -g -fuse-ld="$linker" main.c -o plain 2> expected
    is_untouched cudacc gcc -Wall -g -fuse-ld="$linker" main.c -o app
    cmp app plain
    cmp log expected
done
cmp <(nvcc --version) <(cudacc --version)
cmp <("$host" --version) <(cudacc-c++ --version)
echo 'int piped;' | cudacc-cc -x c -c - -o piped.o
grep -q piped piped.o

env -i "$build/bin/cudacc-cc" -c main.c
# Neither of these is a link.
write common.hpp 'int shared();'
is_untouched cudacc-c++ common.hpp
is_untouched cudacc-c++ -x c++-header main.c -o main.gch
fails_plainly cudacc gcc main.c -o

# An empty variable in a Makefile leaves a linker option without its value.
gcc main.c -o plain -Wl,-rpath
is_untouched cudacc gcc main.c -o app -Wl,-rpath
cmp app plain
write echo.c '#include <stdio.h>' 'int main(int argc, char** argv) { puts(argv[1]); }'
prints --dry-run cudacc echo.c --run --run-args --dry-run
mkdir scripts
write scripts/gcc 'exec gcc "$@" # it has no #! line'
chmod +x scripts/gcc
is_untouched cudacc wrap -- sh -c 'scripts/gcc main.c -o scripted'
prints hello ./scripted
need clang
fails_plainly cudacc clang --ld-path=/absent/ld.lld main.c -o app
is_untouched cudacc clang -cc1 -emit-obj -x c++ common.hpp -o inner.o
clang -frecord-command-line main.c -o app
mv app plain
is_untouched cudacc clang -frecord-command-line main.c -o app
cmp app plain
