#!/usr/bin/env bash
# nvcc puts the linker's options ahead of all libraries, where --as-needed would drop one that was to be kept.
. "$(dirname "$0")/../common.bash"

shared_library plugin 'int puts(const char*); __attribute__((constructor)) void start(void) { puts("started"); }'
write main.c 'int main(void) { return 0; }'
write Makefile 'app: ; nvcc main.c -L. -Wl,--no-as-needed -lplugin -Wl,--as-needed -o app'
mends cudacc wrap make
LD_LIBRARY_PATH=. prints started ./app

write Makefile 'lean: ; nvcc main.c -L. -Wl,--as-needed -lplugin -o lean'
mends cudacc wrap make
not needs_library lean libplugin
