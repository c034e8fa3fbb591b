#!/usr/bin/env bash
# distcc still sends host compiles to its daemon.
. "$(dirname "$0")/../common.bash"

need distcc distccd
port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
chmod -R a+rwX "$scratch"
timeout 60 distccd --daemon --no-detach --listen 127.0.0.1 --allow 127.0.0.1 --port "$port" --enable-tcp-insecure --log-stderr 2> daemon.log &
daemon=$!
for _ in $(seq 100); do
    if (: > "/dev/tcp/127.0.0.1/$port") 2> /dev/null; then break; fi
    sleep 0.1
done
export DISTCC_HOSTS=127.0.0.1:$port DISTCC_FALLBACK=0 DISTCC_DIR=$PWD
is_untouched cudacc distcc gcc -c native.c
is_untouched cudacc wrap -- distcc g++ -c jit.cpp
# The daemon logs a job after it has answered.
for _ in $(seq 100); do
    if (($(grep -c COMPILE_OK daemon.log) >= 2)); then break; fi
    sleep 0.1
done
kill $daemon
wait $daemon || true
prints 2 grep -c COMPILE_OK daemon.log
