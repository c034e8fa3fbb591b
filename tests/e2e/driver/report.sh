#!/usr/bin/env bash
# Thirty-two repairs at once in one folder each get a whole line in the report.
. "$(dirname "$0")/../common.bash"

write root.c 'double cbrt(double); int main(int argc, char** argv) { return cbrt(argc) - 1; }'
gcc -c root.c
export CUDACC_REPORT=$PWD/report
seq 32 | xargs -P 32 -I{} cudacc gcc root.o -o app{} 2> log
for i in $(seq 32); do "./app$i"; done
write lost.c 'int lost(void); int main(void) { return lost(); }'
refuses cudacc gcc lost.c
prints "32 {(1, 'applied', '-lm')} refusal" json_lines report \
    'len({l["output"] for l in lines[:-1]}), {(l["format"], l["effect"], *l["flags"]) for l in lines[:-1]}, lines[-1]["kind"]'
prints '' ls -A "$TMPDIR"
