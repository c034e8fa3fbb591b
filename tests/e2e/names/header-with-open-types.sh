#!/usr/bin/env bash
# A library's header proves no types that a -D of the library's own build could have chosen.
. "$(dirname "$0")/../common.bash"

write use.cpp '#include "halve.h"' 'int main() { return halve(8) != 4; }'
link_with_header() {
    write halve.h "$@" 'real halve(real);'
    shared_library halve 'double halve(double x) { return x / 2; }'
    cudacc-c++ use.cpp -L. -lhalve "$origin" -o app
}

refuses link_with_header '#ifdef _DOUBLE' 'typedef double real;' '#else' 'typedef float real;' '#endif'
said 'not proven'
refuses link_with_header '#ifdef __BIG_NUMBERS__' 'typedef double real;' '#else' 'typedef float real;' '#endif'
said 'not proven'
refuses link_with_header 'typedef double wide;' 'typedef float narrow;' \
    '#ifdef WIDE' '#define real wide' '#else' '#define real narrow' '#endif'
said 'not proven'

mends link_with_header '#if !defined(_HALVE_)' '#define _HALVE_' '#ifdef _WIN32' 'typedef long status;' '#endif' \
    '#ifdef SHARED' '#define API HALVE_EXPORT' '#endif' 'typedef double real;' '#endif'
./app
