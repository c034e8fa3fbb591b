# shellcheck shell=bash disable=SC2016
. "$(dirname "${BASH_SOURCE[0]}")/../common.bash"

# tools/g++ runs g++. If its command fits $KILL_AFTER, it then kills the build, as a cluster's time limit does.
mkdir tools
write tools/g++ '#!/bin/bash' "$host"' "$@" || exit' '[[ " $* " != ${KILL_AFTER:-} ]] || kill -KILL 0'
chmod +x tools/g++

# is_killed_after WILDCARD COMMAND... gives the command a process group of its own.
is_killed_after() { KILL_AFTER=$1 exits_with 137 setsid "${@:2}"; }
