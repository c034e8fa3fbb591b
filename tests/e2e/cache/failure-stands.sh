#!/usr/bin/env bash
# If no repair follows a recalled failure, the compiler runs, and leaves what it would have left.
. "$(dirname "$0")/../common.bash"

write a.cpp 'uint32_t a() { return 1; }'
write b.cpp '#warning old' 'int b() { return }'
sleep 0.02
mends cudacc-c++ -MD -c a.cpp
fails_plainly cudacc-c++ -MD -c b.cpp
mv log cold
cp b.d b.d.cold
rm b.d

CUDACC_LOG=$scratch/runs fails_plainly cudacc-c++ -MD -c b.cpp
grep -q 'recall: .* -MD -c b\.cpp' "$scratch/runs"
cmp log cold
cmp b.d b.d.cold
