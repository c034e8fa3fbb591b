#!/usr/bin/env bash
# sccache keeps its hits in front of cudacc and behind it.
. "$(dirname "$0")/../common.bash"

need sccache
SCCACHE_SERVER_PORT=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
export SCCACHE_SERVER_PORT SCCACHE_DIR=$PWD/cache SCCACHE_IDLE_TIMEOUT=30
# The first call starts a daemon that keeps our stderr open.
for _ in 1 2; do cudacc sccache gcc -c native.c -o native.o; done
for _ in 1 2; do sccache cudacc-c++ -c jit.cpp -o jit.o; done
sccache --stop-server > log
grep -Eq '^Cache hits +2$' log
