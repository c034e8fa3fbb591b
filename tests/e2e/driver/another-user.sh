#!/usr/bin/env bash
# An ordinary user can use an installation whose path has spaces, and is told when no process can be started.
. "$(dirname "$0")/../common.bash"

((EUID == 0)) || skip 'this needs root, in order to become another user'
need setpriv prlimit
mkdir "$scratch/my tools"
cp -a "$build/bin" "$build/lib" "$scratch/my tools"
chmod -R a+rwX "$scratch"
write root.c 'double cbrt(double); int main(int argc, char** argv) { return cbrt(argc) - 1; }'
as_nobody() { PATH=/usr/bin:/bin setpriv --reuid 65534 --regid 65534 --clear-groups "$@"; }
mends as_nobody "$scratch/my tools/bin/cudacc" wrap -- sh -c 'gcc root.c -o app'
./app

# At the limit of processes, nothing was built, and the status must say so. LeakSanitizer would need one too.
ASAN_OPTIONS=detect_leaks=0 exits_with 2 as_nobody prlimit --nproc=1 "$scratch/my tools/bin/cudacc" gcc -c root.c
said 'cannot run'
