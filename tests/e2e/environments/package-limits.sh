#!/usr/bin/env bash
# A package that is past a limit, or leads out of its folder, is refused before anything is unpacked.
. "$(dirname "$0")/../environments.bash"

python3 - << 'PYTHON'
import zipfile
with zipfile.ZipFile("bomb.whl", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bomb:
    bomb.writestr("libzeros.so", bytes(100 << 20))
with zipfile.ZipFile("many.whl", "w") as many:
    for number in range(10001):
        many.writestr(f"lib{number}.so", "")
with zipfile.ZipFile("escape.whl", "w") as escape:
    escape.writestr("../../libescape.so", "text")
PYTHON
(ulimit -f 64 && exits_with 2 timeout 20 cudacc doctor bomb.whl many.whl escape.whl)
shows 'would unpack to 100 MiB' 'holds 10001 libraries' 'has a path outside it'
prints '' ls -A "$TMPDIR"
