#!/usr/bin/env bash
# The user's own library gets a warning, or with the setting, a run path that moves with it.
. "$(dirname "$0")/../common.bash"

mkdir -p tree/lib tree/bin
shared_library tree/lib/zero 'int zero(void) { return 0; }'
write main.c 'int zero(void); int main(void) { return zero(); }'
mends cudacc gcc main.c -Ltree/lib -lzero -o tree/bin/app
said warning ORIGIN/../lib
prints '' run_path tree/bin/app

mends cudacc --cudacc-enable=own-run-path main.c -Ltree/lib -lzero -o tree/bin/app
mv tree moved
moved/bin/app
