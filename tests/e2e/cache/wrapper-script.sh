#!/usr/bin/env bash
# What a script in the compiler's place reads counts too: a file, a variable, and the programs on PATH.
. "$(dirname "$0")/parts.bash"

mkdir tools early late
write second/value.h
write options 1
write late/offset '#!/bin/sh' 'echo 0'
write tools/gcc '#!/bin/sh' "exec gcc \"-DVALUE=\$(cat '$PWD/options')+\$(offset)+\$MORE+0\" \"\$@\""
chmod +x tools/gcc late/offset
export PATH=$PWD/early:$PWD/late:$PATH MORE=0
compiler=$PWD/tools/gcc
build_gives 1
build_gives 1
was_recalled

write options 2
build_gives 2
MORE=10 build_gives 12
write early/offset '#!/bin/sh' 'echo 100'
chmod +x early/offset
build_gives 102
