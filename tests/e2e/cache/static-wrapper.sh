#!/usr/bin/env bash
# The trace does not reach a static program, so a run that starts one is not remembered.
. "$(dirname "$0")/parts.bash"

write wrapper.c '#include <stdio.h>' '#include <unistd.h>' 'int main(int count, char** words) {' \
    '    char option[40], *all[99] = {"gcc", option};' "    fscanf(fopen(\"$PWD/option\", \"r\"), \"%39s\", option);" \
    '    while (--count) all[count + 1] = words[count];' '    return execvp("gcc", all);' '}'
mkdir tools
gcc -static -w wrapper.c -o tools/static
write tools/gcc '#!/bin/sh' "exec '$PWD/tools/static' \"\$@\""
chmod +x tools/gcc
write second/value.h
compiler=$PWD/tools/gcc

write option -DVALUE=1
build_gives 1
write option -DVALUE=2
build_gives 2
