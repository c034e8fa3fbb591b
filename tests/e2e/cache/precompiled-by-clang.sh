#!/usr/bin/env bash
# clang refuses a precompiled header once its header has another time, and a warm build does as a cold one.
. "$(dirname "$0")/parts.bash"

need clang
write main.cpp 'int main() { uint32_t none = 0; return none; }'
write all.h 'int first();'
touch -d 2020-01-01 all.h
clang -x c++-header all.h -o all.h.built
answers() {
    sleep 0.02
    rm -f runs
    CUDACC_LOG=runs cudacc clang -include-pch all.h.built -fsyntax-only main.cpp 2>&1 || echo failed
}
for _ in 1 2 3; do answers > log; done
said stdint.h
grep -q 'recall: .*-fsyntax-only main\.cpp' runs

touch all.h
answers > warm
rm -r "$XDG_CACHE_HOME"
answers > log
shows 'has been modified since the precompiled header'
diff log warm
