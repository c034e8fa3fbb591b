#!/usr/bin/env bash
# doctor looks into folders, jars and wheels.
. "$(dirname "$0")/../common.bash"

need unzip
mkdir -p tree/linux
gcc -shared -fPIC native.c -o tree/linux/libnative.so
(cd tree && python3 -m zipfile -c '../a [1].jar' linux && python3 -m zipfile -c ../a.whl linux)
for subject in tree 'a [1].jar' a.whl; do
    exits_with 1 cudacc doctor "$subject"
    shows linux/libnative.so cuInit
done
write broken.jar 'no zip file'
exits_with 2 cudacc doctor broken.jar
prints '' ls -A "$TMPDIR"
