#!/usr/bin/env bash
# make's jobserver descriptors reach the compiler.
. "$(dirname "$0")/../common.bash"

mkdir tools
write tools/gcc '#!/bin/sh' 'make -s -f inner'
chmod +x tools/gcc
write inner 'all: ; echo inner'
write Makefile 'all: ; +cudacc tools/gcc -c native.c'
is_untouched make -s -j4
prints inner cat log
