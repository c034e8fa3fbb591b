#!/usr/bin/env bash
# An edit counts although the file keeps its inode, size and time.
. "$(dirname "$0")/parts.bash"

build_gives 1
cp -p second/value.h old.h
write second/value.h '#define VALUE 2'
touch -r old.h second/value.h
build_gives 2
