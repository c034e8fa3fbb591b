#!/usr/bin/env bash
# A C++ wrapper of a library's function, or an overload of one, does not capture its calls.
. "$(dirname "$0")/../common.bash"

need_library libz.so
write wrap.cpp '#include <zlib.h>' 'unsigned long crc32(const char* text) { return crc32(0, (const Bytef*)text, 1); }' \
    'struct Pair { float x; }; inline Pair cbrt(Pair p) { return p; } Pair use(Pair p) { return cbrt(p); }'
write main.c '#include <math.h>' '#include <stdio.h>' '#include <zlib.h>' \
    'int main(int argc, char** argv) { printf("%lx %.0f\n", crc32(0, (Bytef*)"a", 1), cbrt(8 * argc)); }'
mends cudacc gcc main.c wrap.cpp -o app
not said bridged
prints 'e8b7be43 2' ./app
