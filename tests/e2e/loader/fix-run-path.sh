#!/usr/bin/env bash
# fix points a program at the libraries that came with it.
. "$(dirname "$0")/../common.bash"

need patchelf
mkdir -p tree/lib
shared_library tree/lib/base 'int base(void) { return 0; }'
shared_library tree/lib/top 'int base(void); int top(void) { return base(); }' -Ltree/lib -lbase
write main.c 'int top(void); int main(void) { return top(); }'
gcc main.c -Ltree/lib -ltop -Wl,-rpath-link,tree/lib -o tree/app
mends cudacc run -- tree/app
mends cudacc fix tree/app
mv tree moved
moved/app
