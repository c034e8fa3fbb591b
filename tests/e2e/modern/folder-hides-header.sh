#!/usr/bin/env bash
# The toolkit's folder is not added if it would hide a header that the source found before.
. "$(dirname "$0")/../common.bash"

need_one_toolkit
mkdir own
write own/math_constants.h '#define USE_DEGREES 1'
write main.cpp '#include <math_constants.h>' '#include <thrust/version.h>' \
    'int main() {' '#if USE_DEGREES' '    return 90;' '#endif' '}'
refuses cudacc-c++ -isystem own main.cpp -o app
said 'hides own/math_constants.h'

# This folder stays ahead of the added one.
mends cudacc-c++ -Iown main.cpp -o app
exits_with 90 ./app

# Nor does the toolkit's header take the place of the project's, in a folder that is not named.
mkdir own/thrust
touch own/thrust/version.h
write quoted.cpp '#include "thrust/version.h"'
refuses cudacc-c++ -c quoted.cpp
said -Iown
