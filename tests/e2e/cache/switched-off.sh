#!/usr/bin/env bash
# Without the journal, and in a dry run, nothing is kept.
. "$(dirname "$0")/../common.bash"

write old.cpp 'uint32_t one() { return 1; }'
CUDACC_JOURNAL=0 mends cudacc-c++ -c old.cpp
cudacc-c++ --dry-run -c old.cpp > /dev/null 2>&1
[ ! -e "$XDG_CACHE_HOME/cudacc/trials-1" ]
mends cudacc-c++ -c old.cpp
[ -e "$XDG_CACHE_HOME/cudacc/trials-1" ]
