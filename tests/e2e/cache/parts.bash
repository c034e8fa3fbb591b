# shellcheck shell=bash
# A shared library whose objects lack -fPIC. The link compiles them again, and the cache keeps the results,
# so a stale entry would give a wrong program.
. "$(dirname "${BASH_SOURCE[0]}")/../common.bash"

write part.c '#include "value.h"' 'int calls;' 'int part(void) { return calls++ + VALUE; }'
write user.c '#include <stdio.h>' 'int part(void);' 'int main(void) { printf("%d\n", part()); }'
mkdir first second
write second/value.h '#define VALUE 1'

# build_gives VALUE [OPTION...]
build_gives() {
    # A file is not trusted in the tick of the clock in which it was written.
    sleep 0.02
    rm -f runs
    cudacc "${compiler:-gcc}" -Ifirst -Isecond "${@:2}" -c part.c
    CUDACC_LOG=runs mends cudacc "${compiler:-gcc}" -shared part.o -o libpart.so
    said -fPIC
    gcc user.c -L. -lpart "$origin" -o user
    prints "$1" ./user
}
was_recalled() { grep -q 'recall: .* -fPIC .*part\.c' runs && not grep -q 'run: .*part\.c' runs; }
was_compiled() { grep -q 'run: .* -fPIC .*part\.c' runs; }
