#!/usr/bin/env bash
# A script may rewrite the compiler's output with sed -i, as the one for lockstep does.
. "$(dirname "$0")/parts.bash"

mkdir tools
write tools/gcc '#!/bin/sh' 'gcc "$@" || exit' \
    "for word; do case \$word in *.again.o) sed -i s/GCC:/gcc:/ \"\$word\" ;; esac; done"
chmod +x tools/gcc
compiler=$PWD/tools/gcc
build_gives 1
build_gives 1
was_recalled
