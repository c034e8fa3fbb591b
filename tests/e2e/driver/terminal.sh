#!/usr/bin/env bash
# Colour on a terminal and none in a pipe, and a warning shows while the compiler still runs.
. "$(dirname "$0")/../common.bash"

write warn.c '#warning careful'
on_terminal() { TERM=xterm python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "$@" < /dev/null; }
on_terminal cudacc gcc -c warn.c > log
grep -q $'\033\\[' log
cudacc gcc -c warn.c 2> log
not grep -q $'\033' log

# This compiler ends only when its warning has been seen.
mkdir tools
write tools/gcc '#!/bin/sh' 'echo "a.c:1: warning: early" >&2' 'until [ -e seen ]; do sleep 0.05; done'
chmod +x tools/gcc
timeout 60 cudacc tools/gcc -c warn.c 2>&1 | { read -r _ && touch seen; }
