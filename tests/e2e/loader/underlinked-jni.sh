#!/usr/bin/env bash
# A JNI library that calls the driver gets -lcuda, whether it was missing or dropped.
. "$(dirname "$0")/../common.bash"

need javac
javac Native.java
gcc -fPIC -c native.c
mends cudacc gcc -shared native.o -o libnative.so
said cuInit -lcuda
prints called with_driver java Native libnative.so
prints '' run_path libnative.so

mends cudacc gcc -shared -Wl,--as-needed -L"$cuda_lib/stubs" -lcuda native.o -o libnative.so
said as-needed
prints called with_driver java Native libnative.so
