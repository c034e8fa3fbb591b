#!/usr/bin/env bash
# A compile is stopped at an error that settles its repair, and leaves nothing behind.
. "$(dirname "$0")/../common.bash"

# Under an earlier standard the compiler waits at `gate`, a pipe without a writer, so only cudacc can end it.
mkdir library
mkfifo library/gate
write library/new.h '#if __cplusplus < 201703L' '#error C++17 or later compatible compiler is required to use PyTorch.' \
    '#ifdef IS_ATTEMPT' '#include "gate"' '#endif' '#endif' 'inline constexpr int answer = 42;'
write main.cpp '#include <cstdio>' '#include <new.h>' 'int other();' 'int main() { std::printf("%d\n", answer + other()); }'
write other.cpp 'int other() { return 1; }'
cp main.cpp main.cu
# cudacc's looks at the source have -w, and must pass.
write gated '#!/bin/sh' 'case " $* " in *" -w "*) ;; *) set -- -DIS_ATTEMPT "$@" ;; esac' "$host"' "$@"'
chmod +x gated
mv gated gated-g++
leaves_nothing() { [ -z "$(ls -A "$TMPDIR")" ] && not pgrep -f -- "-I$PWD/library" > /dev/null; }

# clang is stopped only behind nvcc. On its own, it would leave its temporary objects.
compiler=./gated-g++
if is_clang_host; then compiler=$host; fi
mends timeout 60 cudacc "$compiler" -std=c++14 -I"$PWD/library" other.cpp main.cpp -o app
said 'raised the standard to c++17'
not shows '#error'
prints 43 ./app
leaves_nothing

# cudacc's child `cat` is the shell's work, and must live to pass on the message.
(exec timeout 60 bash -c 'exec cudacc "$@" 2> >(cat > log; touch passed-on)' - -ccbin "$PWD/gated-g++" -std=c++14 \
    -I"$PWD/library" -MD -c main.cu) | cat
test -e passed-on
said 'raised the standard to c++17'
grep -q library/new.h main.d
"$host" main.o other.cpp "${cudart[@]}" -o app
prints 43 ./app
leaves_nothing
