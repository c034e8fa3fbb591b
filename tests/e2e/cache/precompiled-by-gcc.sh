#!/usr/bin/env bash
# gcc takes a precompiled header in place of its header, so a new or changed one changes a compile.
. "$(dirname "$0")/parts.bash"

build_gives 1
for value in 2 3; do
    write other.h "#define VALUE $value"
    gcc -fPIC -x c-header other.h -o second/value.h.gch
    build_gives "$value"
    build_gives "$value"
    was_recalled
done
rm second/value.h.gch
build_gives 1
