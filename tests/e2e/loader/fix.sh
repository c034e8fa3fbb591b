#!/usr/bin/env bash
# fix adds what a prebuilt library lacks, keeps a backup, and leaves the original whole when it fails.
. "$(dirname "$0")/../common.bash"

need patchelf javac
javac Native.java
gcc -shared -fPIC -s native.c -o libnative.so
cp libnative.so original
mends cudacc fix libnative.so -o libfixed.so
prints called with_driver java Native libfixed.so
prints '' run_path libfixed.so
cmp libnative.so original

mkdir tools
for mischief in 'truncate -s 900' 'kill -KILL '"\$PPID"'; :'; do
    write tools/patchelf '#!/bin/sh' "$mischief \"\$3\""
    chmod +x tools/patchelf
    PATH=$PWD/tools:$PATH not cudacc fix libnative.so 2> log
    cmp libnative.so original
done

mends cudacc fix libnative.so
cmp libnative.so.orig original
prints called with_driver java Native libnative.so
mends cudacc fix libnative.so
said 'lacks nothing'
