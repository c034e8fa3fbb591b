#!/usr/bin/env bash
# A SIGKILL leaves no object whose compile may not have seen its edits.
. "$(dirname "$0")/killing.bash"

write main.cpp '#include <stdio.h>' 'static int count(int n) { for (int i = 0; i < n; i++) puts("x"); }' \
    'int main(int argc, char**) { count(argc + read(0, 0, 0)); }'
# shellcheck disable=SC2016
sed -i '1a [[ " $* " != $KILL_AFTER ]] || unset LD_PRELOAD' tools/g++
is_killed_after '* -w -c main.cpp *' cudacc tools/g++ -O2 -w -c main.cpp
test ! -e main.o
