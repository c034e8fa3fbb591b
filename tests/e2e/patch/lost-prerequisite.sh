#!/usr/bin/env bash
# When make misses a library of an old toolkit, wrap says where it lies now.
# shellcheck disable=SC2016
. "$(dirname "$0")/patching.bash"

write Makefile 'CUDA = /opt/absent/cuda-6.5' 'lost: $(CUDA)/lib64/libcudart.so.6.5 ; true' 'own: absent.c ; true' \
    '/opt/absent/libm.so: ; false'
refuses cudacc wrap -- make lost
test "$(ours | sed -n 's/.* is now at //p')" -ef "$cuda_lib/libcudart.so"
fails_plainly cudacc wrap -- make own
fails_plainly cudacc wrap -- make /opt/absent/libm.so
