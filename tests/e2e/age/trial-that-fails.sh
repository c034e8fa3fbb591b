#!/usr/bin/env bash
# Code that compiles only under -w, or only with optimisation, is still reviewed.
. "$(dirname "$0")/../common.bash"

[ "$(uname -m)" = x86_64 ] || skip 'this uses SSE'
is_clang_host && skip 'only gcc takes this code'

write main.cpp 'int fill(int* cells) { for (int i = 0; i < 4; i++) cells[i] = i; }' \
    'int main() { int cells[4]; fill(cells); return cells[3]; }'
write narrow.h 'char mask[] = {0xff};'
write shift.h '#include <emmintrin.h>' \
    'static inline __m128i shift(__m128i v, int bytes) { return _mm_srli_si128(v, bytes); }' \
    '__m128i next(__m128i v) { return shift(v, 4); }'
for header in narrow.h shift.h; do
    mends cudacc-c++ -O2 -w -include $header main.cpp -lcutil -o app
    said 'inserted return 0;'
    exits_with 3 timeout 10 ./app
done

write main.cpp 'int sign(bool is_less) { for (;;) if (is_less) return 3; }' 'int main() { return sign(true); }'
mends cudacc-c++ -O2 -w -include narrow.h -include shift.h main.cpp -lcutil -o app
not said missing-return
