#!/usr/bin/env bash
# A sound compile neither shows nor suffers that a loader objects to the tracing library.
. "$(dirname "$0")/../common.bash"

mkdir tools
write tools/g++ '#!/bin/sh' 'exec g++ "$@"'
chmod +x tools/g++
write old.cpp 'uint32_t a() { return 1; }'
write sound.cpp '#warning mine' 'int b;'
mends cudacc tools/g++ -c old.cpp
g++ -c sound.cpp 2> plain

# As in a container that lacks the library.
write tools/g++ '#!/bin/sh' "LD_PRELOAD=\${LD_PRELOAD:+\$PWD/absent\$LD_PRELOAD} exec g++ \"\$@\""
is_untouched cudacc tools/g++ -c sound.cpp
cmp log plain

# As with another C library.
write tools/g++ '#!/bin/sh' "[ -z \"\$LD_PRELOAD\" ] || { echo \"Error relocating \$LD_PRELOAD\" >&2; exit 127; }" 'exec g++ "$@"'
is_untouched cudacc tools/g++ -c sound.cpp
cmp log plain
