#!/usr/bin/env bash
# cudacc in front of itself, and wrappers that find each other on PATH, end well.
. "$(dirname "$0")/../common.bash"

write root.c 'double cbrt(double); int main(int argc, char** argv) { return cbrt(argc) - 1; }'
mends cudacc cudacc gcc root.c -o app
prints 1 grep -c 'added -lm' log

mkdir ours theirs
ln -s "$build/bin/cudacc" ours/gcc
ln -s "$build/bin/cudacc" ours/nvcc
write theirs/gcc '#!/bin/sh' "exec '$PWD/ours/gcc' \"\$@\""
chmod +x theirs/gcc
PATH=$PWD/ours:$PWD/theirs:$PATH mends gcc -flto root.c -o app
./app
cmp <(PATH=$PWD/ours:$PATH cudacc --version) <(nvcc --version)
