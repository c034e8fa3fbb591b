#!/usr/bin/env bash
# A trial of an edited copy is recalled, but only while the original and its headers are the same.
. "$(dirname "$0")/../common.bash"

write type.h 'typedef int* Handle;'
write a.cpp '#include "type.h"' 'bool is_set(Handle handle) { return handle > 0; }'
build_logged() {
    sleep 0.02
    rm -f runs
    CUDACC_LOG=runs mends cudacc-c++ -c a.cpp
}
build_logged
mv log cold
build_logged
cmp log cold
grep -q 'recall: .*--cudacc-edited' runs
not grep -q 'run: .*--cudacc-edited' runs

write type.h 'typedef long* Handle;'
build_logged
not grep -q 'recall: .*--cudacc-edited' runs
echo 'int more;' >> a.cpp
build_logged
not grep -q 'recall: .*--cudacc-edited' runs
