#!/usr/bin/env bash
# A limit on the size of files that suffices for the compiler also does for a repair.
. "$(dirname "$0")/../common.bash"

write old.cpp '#include <vector>' 'FILE* file;'
ulimit -f 16
mends cudacc-c++ -c old.cpp
