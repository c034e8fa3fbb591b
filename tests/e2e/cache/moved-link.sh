#!/usr/bin/env bash
# A link counts by where it leads, if a tool has asked that, even where the file there is the same.
. "$(dirname "$0")/parts.bash"

write second/value.h
for release in 1 2; do
    mkdir "$release"
    write "$release/gcc" '#!/bin/sh' "exec gcc -DVALUE=\"\$(basename \"\$(dirname \"\$(readlink -f \"\$0\")\")\")\" \"\$@\""
    chmod +x "$release/gcc"
done
compiler=$PWD/current/gcc
ln -s 1 current
build_gives 1
build_gives 1
was_recalled
ln -sfn 2 current
build_gives 2
