#!/usr/bin/env bash
# clang finds and writes its files in other ways than gcc.
. "$(dirname "$0")/parts.bash"

need clang
compiler=clang
build_gives 1
build_gives 1
was_recalled
write first/value.h '#define VALUE 2'
build_gives 2
