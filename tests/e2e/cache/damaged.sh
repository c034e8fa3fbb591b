#!/usr/bin/env bash
# The cache is private, and a build gives the same whatever has happened to it.
. "$(dirname "$0")/parts.bash"

cache=$XDG_CACHE_HOME/cudacc/trials-1
build_gives 1
prints '' find "$cache" -perm /077

find "$cache" -type f -exec truncate -s -3 {} +
build_gives 1
was_compiled
chmod -R g+w "$cache"
build_gives 1
was_compiled
rm -r "$cache"
touch "$cache"
build_gives 1
