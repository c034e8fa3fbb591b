#!/usr/bin/env bash
# A compile that failed is recalled, but only while it would fail again.
. "$(dirname "$0")/../common.bash"

mkdir include
write include/types.h
write a.cpp '#include "types.h"' 'uint32_t a() { return 1; }'
write b.cpp '#include "types.h"' 'uint32_t b() { return 2; }'
sleep 0.02
options=(-Ifirst -Iinclude -MD -c)
mends cudacc-c++ "${options[@]}" a.cpp
mends cudacc-c++ "${options[@]}" b.cpp
mv log cold
rm b.d

CUDACC_LOG=runs mends cudacc-c++ "${options[@]}" b.cpp
cmp log cold
[ "$(grep -c '] run: .*b\.cpp' runs)" = 1 ]
grep -q types.h b.d

mkdir first
write first/types.h 'typedef unsigned short uint32_t;'
is_untouched cudacc-c++ "${options[@]}" b.cpp
