#!/usr/bin/env bash
# If no repaired compile takes the place of one that was stopped, the user gets all of the plain tool's result.
. "$(dirname "$0")/../common.bash"

demand='#error C++17 or later compatible compiler is required to use PyTorch.'
# It lingers after the compiler's first error, and then has more to say.
write slow-g++ '#!/bin/sh' "$host"' "$@" && exit' 'case " $* " in *" -w "*) exit 1 ;; esac' \
    'sleep 1' 'echo last words >&2' 'exit 7'
chmod +x slow-g++
ends_like_plain_tool() {
    exits_with 7 ./slow-g++ "$@"
    mv log plain
    rm -f trace
    CUDACC_LOG=trace exits_with 7 cudacc ./slow-g++ "$@"
    grep -v '^cudacc: ' log | diff - plain
}

# The later standard would change a constant, so the repair is refused.
write constant.cpp '#warning shown once' '#if __cplusplus < 201703L' "$demand" '#endif' 'long version = __cplusplus;' 'int mistake = ;'
ends_like_plain_tool -std=c++14 -S constant.cpp
# clang is not stopped, since it would leave its temporary files.
is_clang_host || grep -q 'stopped at' trace
said 'changes a constant'
not test -e constant.s

# No repair may follow, so nothing is stopped.
CUDACC_DISABLE=language-standard ends_like_plain_tool -std=c++14 -c constant.cpp
not grep -q 'stopped at' trace

# The repaired compile fails too, and is shown whole.
write mistake.cpp '#if __cplusplus < 201703L' "$demand" '#endif' 'int mistake = ;'
exits_with 7 cudacc ./slow-g++ -std=c++14 -c mistake.cpp
shows 'int mistake' 'last words'
not shows '#error'

# A script that recovers from the error is a build that works.
write sound.cpp '#if __cplusplus < 201703L' "$demand" '#endif' 'int main() {}'
write retrying-g++ '#!/bin/sh' "$host"' "$@" || { sleep 0.2; '"$host"' "$@" -std=c++20; }'
chmod +x retrying-g++
is_untouched cudacc ./retrying-g++ -std=c++14 sound.cpp -o app
./app
cp sound.cpp sound.cu
is_untouched cudacc -ccbin ./retrying-g++ -std=c++14 -E sound.cu -o sound.ii
grep -q 'int main' sound.ii
prints '' ls -A "$TMPDIR"
