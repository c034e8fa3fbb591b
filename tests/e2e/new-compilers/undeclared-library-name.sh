#!/usr/bin/env bash
# A source nearby defines a function of the C library's. It may never be linked, so its types prove nothing.
. "$(dirname "$0")/compilers.bash"

use_c_compiler

write msvc.c 'float round(float x) { return (int)(x + 0.5f); }'
program 'int main(int count, char** words) { printf("%g\n", round(count + 1.75)); }'
is_refused 'other types in <math.h>' -lm

# Either function takes this call.
write msvc.c 'double round(double x) { return (int)(x + 0.5); }'
runs_as 3 -lm
