#!/usr/bin/env bash
# A static library gets what it needs, also from outside the known families.
. "$(dirname "$0")/../common.bash"

need_library libpng.a libcob.so
write main.c '#include <png.h>' 'int main(void) { return !png_create_read_struct(PNG_LIBPNG_VER_STRING, 0, 0, 0); }'
mends cudacc gcc main.c -Wl,-Bstatic -lpng -Wl,-Bdynamic -o app
said -lz -lm
./app
not needs_library app libpng

# The shared build beside the archive shows which stranger is meant.
write ledger.c 'int cob_is_initialized(void); int ledger(void) { return cob_is_initialized(); }'
write main.c 'int ledger(void); int main(void) { return ledger(); }'
gcc -fPIC -c ledger.c
ar rcs libledger.a ledger.o
refuses cudacc gcc main.c libledger.a -o app
said 'libcob.so has cob_is_initialized'
gcc -shared ledger.o -lcob -o libledger.so
mends cudacc gcc main.c libledger.a -o app
./app
