#!/usr/bin/env bash
# A header that is saved while a trial runs must not be taken for the one that the trial read.
. "$(dirname "$0")/parts.bash"

mkdir tools
write tools/gcc '#!/bin/sh' 'gcc "$@" || exit' \
    'case "$*" in *-fPIC*-c*) echo >> compiled; sleep 1 ;; esac'
chmod +x tools/gcc
compiler=$PWD/tools/gcc
cudacc "$compiler" -Ifirst -Isecond -c part.c
timeout 60 sh -c 'until [ -e compiled ]; do sleep 0.05; done; echo "#define VALUE 2" > second/value.h' &
cudacc "$compiler" -shared part.o -o libpart.so > log 2>&1 || true
wait
build_gives 2
