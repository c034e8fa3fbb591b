#!/usr/bin/env bash
# run preloads what a file lacks, after the user's own preloads, and runs the command once.
. "$(dirname "$0")/../common.bash"

need javac
javac Native.java
gcc -shared -fPIC native.c -o libnative.so
prints called with_driver cudacc run --for libnative.so -- java Native libnative.so
refuses with_driver cudacc run -- java Native libnative.so
said "--for $PWD/libnative.so" 'cudacc fix'

shared_library mine 'int mine;'
export ASAN_OPTIONS=verify_asan_link_order=0
LD_PRELOAD=$PWD/libmine.so prints "$PWD/libmine.so:libcuda.so.1" with_driver cudacc run --for libnative.so -- printenv LD_PRELOAD
exits_with 7 cudacc run -- sh -c 'echo once >> runs; exit 7'
prints once cat runs
