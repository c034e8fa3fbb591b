#!/usr/bin/env bash
# a.ptx could be an output of a.cpp. Here it is an input, and counts.
. "$(dirname "$0")/../common.bash"

write a.cpp '#include "a.ptx"' 'int a;'
write a.ptx 'uint32_t size;'
sleep 0.02
mends cudacc-c++ -c a.cpp
mends cudacc-c++ -c a.cpp
write a.ptx 'unsigned size;'
is_untouched cudacc-c++ -c a.cpp
