#!/usr/bin/env bash
# When make stops for a library or a compiler that is gone, wrap names the installed one.
# shellcheck disable=SC2016
. "$(dirname "$0")/../common.bash"

write Makefile 'SEEN := $(shell gcc-1.4 --version)' 'library: /opt/absent/cuda-6.5/lib64/libcudart.so.6.5' \
    'compiler: ; g++-1.4 --version' 'below: ; $(MAKE) library' 'slow: ; sleep 1' 'source: absent.c' 'script: ; exit 127'
for goals in library below '-j2 slow library'; do
    # shellcheck disable=SC2086
    refuses cudacc wrap -- make $goals
    said 'libcudart.so is now at'
    not said gcc-1.4
done
for goals in compiler '-j2 slow compiler'; do
    # shellcheck disable=SC2086
    refuses cudacc wrap -- make $goals
    said 'make runs g++-1.4' "$(command -v g++)"
done

for goal in source script; do
    not make $goal > plain.log 2>&1
    fails_plainly cudacc wrap -- make $goal
    cmp log plain.log
done
