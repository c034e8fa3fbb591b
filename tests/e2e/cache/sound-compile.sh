#!/usr/bin/env bash
# A compile that has never needed a repair is not traced, and adds nothing to the cache.
. "$(dirname "$0")/../common.bash"

mkdir tools
write tools/gcc '#!/bin/sh' 'printenv LD_PRELOAD >> preloaded' 'exec gcc "$@"'
chmod +x tools/gcc
write a.c 'int a;'
is_untouched cudacc tools/gcc -c a.c
is_untouched cudacc tools/gcc -c a.c
not grep -q . preloaded
[ ! -e "$XDG_CACHE_HOME/cudacc/trials-1" ]
