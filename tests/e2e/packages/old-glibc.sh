#!/usr/bin/env bash
# With a real glibc 2.28, wrap repairs the README's example, a compiler gets an edited copy, and doctor asks the driver.
. "$(dirname "$0")/old_system.bash"

prints 'glibc 2.28' on_old_system "$sysroot/usr/bin/getconf" GNU_LIBC_VERSION
# Every symbol is there, also those that the builds below do not call.
for library in "$build"/lib/cudacc/*.so; do
    is_untouched on_old_system env LD_BIND_NOW=1 LD_PRELOAD="$library" true
    prints '' cat log
done

# A static program cannot load this system's locales, and must not try.
cp "$project"/examples/{Makefile,saxpy.cu} .
mends on_old_system env -u LC_ALL LANG=en_US.UTF-8 cudacc wrap --patch fix.diff -- make
on_old_system ./saxpy | grep -F 'y[255] = 510'
grep -q '^+LIBS = -lm -lz' fix.diff

# make 4.4 looks for a compiler with __xstat before it starts it.
write say.cpp '#include <cstdio>' '#define SAY(text) puts("<"text">")' 'int main() { SAY("hello"); }'
write say.mk 'say: say.cpp' $'\tg++-4.8 say.cpp -o say'
mends on_old_system cudacc wrap -- make -f say.mk
said '[compiler-path]' '[literal-suffix]'
prints '<hello>' on_old_system ./say

mkdir driver
write driver.c 'int cuDriverGetVersion(int* version) { *version = 12040; return 0; }' \
    'int cuInit(unsigned flags) { return 100; }'
on_old_system gcc -shared -fPIC driver.c -o driver/libcuda.so.1
exits_with 1 on_old_system env LD_LIBRARY_PATH="$PWD/driver" cudacc doctor
shows 12.4 '[no-gpu]'
