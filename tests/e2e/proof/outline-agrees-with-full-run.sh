#!/usr/bin/env bash
# A proof from outlines (src/source/outline.h) ends as one from full runs of the preprocessor does, also where
# gcc's -fdirectives-only loses or misreads something.
. "$(dirname "$0")/../common.bash"

[[ $("$host" --version) != *clang* ]] || skip 'only gcc makes outlines'
mkdir full site-packages site-packages/library
write full/g++ '#!/bin/sh' 'case $* in *-fdirectives-only*) exit 1 ;; esac' "exec $host \"\$@\""
chmod +x full/g++

# both_ways OUTCOME LINE...: the source lacks <stdlib.h>, which also defines EXIT_FAILURE.
both_ways() {
    write main.cpp '// Naming boost/ asks for an outline.' '#include "part.h"' 'int main() { abort(); }'
    write part.h "${@:2}"
    local options=(-c main.cpp -std=c++11 -fopenmp -Isite-packages/library)
    "$1" cudacc "$PWD/full/g++" "${options[@]}"
    ours > of-full-runs
    rm -f runs
    CUDACC_LOG=runs "$1" cudacc "$host" "${options[@]}"
    ours | diff - of-full-runs
}

write site-packages/library/library.h '/* Say' '#define SIZE 9' '*/' 'const char* text = "/*";' '  /* or */ # define SIZE 4'
both_ways mends '#include <library.h>' $'#define ADD(a, b) a + \\\n b' 'int size = ADD(SIZE,' '#if SIZE == 4' 1 '#else' 2 '#endif' ');'
# The source as it was written needed no full run.
grep -q -- -fpreprocessed runs
not grep -qv -e -fdirectives-only -e '-include stdlib.h' <<< "$(grep -- ' -E ' runs)"
both_ways refuses '#ifdef EXIT_FAILURE' 'int extra;' '#endif'
both_ways refuses '#define JOIN(a, b) a##b' '#define TEXT(a) #a' '#define TEXT_OF(a) TEXT(a)' \
    'const char* name = TEXT_OF(JOIN(EXIT_, FAILURE));'

# In each of these, the outlines with and without the header would be equal.
both_ways refuses '#if 0' "It's off." '#elif defined EXIT_FAILURE' 'int extra;' '#elif 0' "It's off too." '#endif'
both_ways refuses '#if 0' "int low = 1'000;" '#elif defined EXIT_FAILURE' 'int extra;' '#elif 0' "int high = 2'000;" '#endif'
both_ways refuses 'inline void work() {' '#ifdef EXIT_FAILURE' '#pragma omp parallel' '#endif' '{} }'
write site-packages/library/library.h '_Pragma("push_macro(\"ON\")")' '#undef ON' '_Pragma("pop_macro(\"ON\")")'
both_ways refuses '#define ON 1' '#include <library.h>' '#if ON && defined EXIT_FAILURE' 'int extra;' '#endif'

# The first step rejects this one.
both_ways mends '#if __COUNTER__ == 0' 'int first;' '#endif'

# One library rejects the standard. That is no excuse to misread another, which has always served it.
mkdir -p site-packages/library/include/{new,old}
write site-packages/library/include/new/new.h '#if __cplusplus < 201703L' '#error Thrust requires at least C++17.' '#endif'
write site-packages/library/include/old/old.h '#if __cplusplus >= 201402L' "const int low = 1'000;" '#else' '#define NARROW' '#endif' \
    '#if __cplusplus >= 201402L' "const int high = 2'000;" '#endif'
both_ways mends '#include <stdlib.h>' '#include <include/new/new.h>' '#include <include/old/old.h>' \
    '#ifdef NARROW' 'struct Cell { int value; };' '#else' 'struct Cell { long value; };' '#endif' 'Cell cell;'
said 'a header of the project depends on the standard'
