#!/usr/bin/env bash
# A tool may ignore a failed write, so no run beside a nearly full TMPDIR is remembered. A full cache disk costs
# only time.
. "$(dirname "$0")/parts.bash"

need_namespaces
# on_disk SIZE FOLDER COMMAND...
# shellcheck disable=SC2016
on_disk() { unshare -rm sh -c 'mount -t tmpfs -o "size=$1,mode=700" none "$2" && shift 2 && exec "$@"' sh "$@"; }
link=(cudacc gcc -shared part.o -o libpart.so)
sleep 0.02
cudacc gcc -Ifirst -Isecond -c part.c
export CUDACC_LOG=runs
mends on_disk 8m "$TMPDIR" "${link[@]}"
mv log expected
rm runs
mends on_disk 1g "$TMPDIR" "${link[@]}"
was_compiled
rm runs
mends on_disk 1g "$TMPDIR" "${link[@]}"
was_recalled

mends on_disk 4k "$XDG_CACHE_HOME/cudacc/trials-1" "${link[@]}"
diff expected log
gcc user.c -L. -lpart "$origin" -o user
prints 1 ./user
