#!/usr/bin/env bash
# A repaired link compiles nothing again, and a warning shows once.
. "$(dirname "$0")/../common.bash"

write counting '#!/bin/sh' 'case "$*" in *" -c "*triple.cudafe1.cpp*) echo >> compiles ;; esac' 'exec g++ "$@"'
chmod +x counting
mends cudacc -ccbin "$PWD/counting" jit.cpp triple.cu -o app
prints 1 grep -c '' compiles

write warn.cpp '#warning first' 'uint32_t late;'
mends cudacc g++ -c warn.cpp
prints 1 grep -c 'warning: #warning first' log
not shows error
