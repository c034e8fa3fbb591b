#!/usr/bin/env bash
# g++'s flags reach the host compiler and the linker through nvcc, in order and as text.
. "$(dirname "$0")/../common.bash"

mkdir 'odd dir'
write early.cpp '#include <cstdio>' 'static int announced = std::puts("early");'
g++ -c early.cpp
ar rcs 'odd dir/libearly.a' early.o
write main.cu '#include <cstdio>' 'int main() { int pair[] = {PAIR}; printf("%d\n", pair[1]); }'
path="\$ORIGIN/a b;touch hacked"
is_untouched cudacc-c++ -std=gnu++17 -Os -Wall -Werror=vla -pthread -fPIC -DPAIR=1,2 -MMD -MQ target -MF deps main.cu \
    -Wl,--whole-archive 'odd dir/libearly.a' -Wl,--no-whole-archive -Wl,-rpath,"$path" "-Wl,-rpath,/it's \"here\"" -oapp
prints $'early\n2' ./app
grep -qF "$path" <<< "$(run_path app)"
grep -qF "/it's \"here\"" <<< "$(run_path app)"
grep -q '^target *:' deps
test ! -e hacked

write legacy.c 'int class;'
is_untouched cudacc -std=c99 -c legacy.c
is_untouched cudacc -Wall -c early.cpp
