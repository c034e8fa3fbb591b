#!/usr/bin/env bash
# A folder is swapped while a trial runs. Its headers are old, but they are not those that the trial read.
. "$(dirname "$0")/../common.bash"

mkdir tools include next
write include/types.h '#define OLD 1'
write next/types.h '#define OLD 0'
write old.cpp 'uint32_t old() { return 1; }'
write a.cpp '#include "types.h"' '#if OLD' 'uint32_t a;' '#endif'
write tools/g++ '#!/bin/sh' 'g++ "$@" && exit' 'case "$*" in *a.cpp) echo >> failed; sleep 0.5 ;; esac' 'exit 1'
chmod +x tools/g++
mends cudacc tools/g++ -Iinclude -c old.cpp
timeout 60 sh -c 'until [ -e failed ]; do sleep 0.05; done; mv include before; mv next include' &
cudacc tools/g++ -Iinclude -c a.cpp > log 2>&1 || true
wait
CUDACC_LOG=runs is_untouched cudacc tools/g++ -Iinclude -c a.cpp
not grep -q recall: runs
