#!/usr/bin/env bash
# An earlier build of the library that is being linked is no provider.
. "$(dirname "$0")/../common.bash"

shared_library mesh 'int refine(void) { return 1; }'
write mesh.c 'int refine(void); int run(void) { return refine(); }'
refuses cudacc gcc -shared -fPIC -Wl,-z,defs mesh.c -L. -o libmesh.so.2
not said added
