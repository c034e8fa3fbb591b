#!/usr/bin/env bash
# An object is compiled again once, whatever its files' times say, and its repair is told each time.
. "$(dirname "$0")/parts.bash"

build_gives 1
was_compiled
touch part.c second/value.h
SSH_TTY=/dev/pts/9 build_gives 1
was_recalled
