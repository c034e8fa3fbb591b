#!/usr/bin/env bash
# The builds for which release 0.1 wrote tests/data/release-0.1/report.jsonl still get its fields, with the same values.
. "$(dirname "$0")/../common.bash"

export CUDACC_REPORT=$PWD/report.jsonl
write root.c 'double cbrt(double); int main(int argc, char** argv) { return cbrt(argc) - 1; }'
write lost.c 'int lost(void); int main(void) { return lost(); }'
write lacking.cpp 'uint32_t count;'
write both.cpp 'uint32_t count;' 'int broken = "text";'
mends cudacc gcc root.c -o app
cudacc --dry-run gcc root.c -o app > log 2>&1
refuses cudacc gcc lost.c -o app
mends cudacc g++ -c lacking.cpp -o lacking.o
refuses cudacc g++ -c both.cpp -o both.o
CUDACC_DISABLE=missing-library refuses cudacc gcc root.c -o app

python3 - "$project/tests/data/release-0.1/report.jsonl" report.jsonl << 'PYTHON'
import json, os, sys
then, now = ([json.loads(line) for line in open(path)] for path in sys.argv[1:])
assert len(then) == len(now), now
for old, new in zip(then, now):
    old["directory"] = os.getcwd()
    for field, value in old.items():
        if field in ("message", "evidence", "permanent"):
            # These are for people, and may be reworded.
            assert type(new[field]) is type(value) and (new[field] or not value), (field, new)
        else:
            assert new[field] == value, (field, value, new)
PYTHON
