#!/usr/bin/env bash
# A line may be gone because its macro expands to nothing. One that an #if skips does not pass for that.
. "$(dirname "$0")/../common.bash"

write main.cpp 'void check(int x) {' '#ifdef EXIT_FAILURE' '    if (x > RAND_MAX)' '#endif' '        abort();' '}'
refuses cudacc "$host" -c main.cpp
said 'changes the code at main.cpp:3'

mkdir site-packages site-packages/library
write site-packages/library/library.h '#if __cplusplus < 201703L' '#error Thrust requires at least C++17.' \
    '#define NOTHING(text)' '#define CHECKED NOTHING("yet")' '#else' '#define CHECKED [[nodiscard]]' '#endif'
write part.h '#include <library.h>' CHECKED 'int part();'
write user.cpp '#include "part.h"'
mends cudacc "$host" -std=c++11 -c user.cpp -Isite-packages/library
not said 'depends on the standard'
