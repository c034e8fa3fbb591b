#!/usr/bin/env bash
# Where the trace cannot follow the compiler, no failure is remembered, and a source that is mended stays untouched.
. "$(dirname "$0")/../common.bash"

notices_edit() {
    write types.h '#define OLD 1'
    sleep 0.02
    mends cudacc "$1" -c a.cpp
    mends cudacc "$1" -c a.cpp
    write types.h '#define OLD 0'
    is_untouched cudacc "$1" -c a.cpp
}

write a.cpp '#include "types.h"' '#if OLD' 'uint32_t a;' '#endif'
mkdir empty direct
# The script reads the source itself, so only the launch can show that the trace has a gap.
write empty/g++ '#!/bin/sh' 'read -r _ < a.cpp' "exec env -i PATH='$PATH' g++ \"\$@\""
chmod +x empty/g++
notices_edit empty/g++

# It makes its own system calls, as docker's client does.
write direct.c '#include <sys/syscall.h>' '#include <unistd.h>' 'int main(int count, char** words) {' \
    "    char* environment[] = {\"PATH=$PATH\", 0};" "    words[0] = \"$(command -v g++)\";" \
    '    return syscall(SYS_execve, words[0], words, environment);' '}'
gcc direct.c -o direct/g++
notices_edit direct/g++
