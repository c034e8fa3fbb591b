#!/usr/bin/env bash
# When the relink fails, the first result stands.
. "$(dirname "$0")/../common.bash"

mkdir tools
write tools/ld '#!/bin/sh' 'case "$*" in *-lcuda*) rm -f libnative.so; echo broken >&2; exit 1 ;; esac' 'exec /usr/bin/ld "$@"'
chmod +x tools/ld
gcc -shared -fPIC native.c -o plain.so
mends cudacc gcc -Btools -shared -fPIC native.c -o libnative.so
said 'stays as it was'
not shows broken
cmp libnative.so plain.so
prints '' find . -name '.cudacc-*'

# So it does when the linker cannot be started again, be that result a success or a failure.
vanishing_linker() {
    write tools/ld '#!/bin/sh' 'rm tools/ld' 'exec /usr/bin/ld "$@"'
    chmod +x tools/ld
}
vanishing_linker
mends cudacc gcc -Btools -shared -fPIC native.c -o libnative.so
cmp libnative.so plain.so
vanishing_linker
write root.c 'double cbrt(double); int main(int argc, char** argv) { return cbrt(argc) - 1; }'
refuses cudacc gcc -Btools root.c -o app
shows 'undefined reference'

# An output that is a link to a new file stays a link.
ln -s real.so linked.so
mends cudacc gcc -shared -fPIC root.c -o linked.so
test -L linked.so
needs_library real.so libm
