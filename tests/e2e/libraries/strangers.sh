#!/usr/bin/env bash
# A system library outside the known families is only suggested, unless the user trusts it.
. "$(dirname "$0")/../common.bash"

need_library libcob.so
write main.c 'int cob_is_initialized(void); int main(void) { return cob_is_initialized(); }'
refuses cudacc gcc main.c -o app
said 'may be unrelated' -lcob
mends cudacc --cudacc-trusted-libraries=cob gcc main.c -o app
./app
