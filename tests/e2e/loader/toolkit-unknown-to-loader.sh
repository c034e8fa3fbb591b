#!/usr/bin/env bash
# Where the loader does not know the toolkit, its libraries get a run path.
. "$(dirname "$0")/../common.bash"

need_namespaces
is_conda_host && skip "conda's gcc adds a run path by itself"
without_cache() { unshare -rm env -u LD_LIBRARY_PATH sh -ec 'mount --bind /dev/null /etc/ld.so.cache; exec "$@"' sh "$@"; }
plain_nvcc -c triple.cu
for named in -lm -lnvrtc; do
    mends without_cache cudacc jit.cpp triple.o $named -o app
    said rpath
    prints NVRTC_SUCCESS without_cache ./app
done
