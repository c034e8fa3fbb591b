#!/usr/bin/env bash
# A member that only a later repair brings into the link gets -rdc too, or stops the link.
. "$(dirname "$0")/../common.bash"
. "$project/tests/e2e/programs/shared-variable/setup.bash"

sed -i 's/int main(/int run(/; $s/}/return 0; }/' set_gain.cu
write main.cpp 'int run(int, char**);' 'int main(int count, char** words) { return run(count, words); }'
is_untouched cudacc -w -c gain.cu set_gain.cu main.cpp
mends cudacc -c amplify.cu
ar rcs libset.a set_gain.o
mends cudacc-c++ libset.a main.o amplify.o gain.o -o app
has_one_gain

# A bridge pulls it in after the device link, which is then made again.
write bridged.c 'int run(int, char**);' 'int main(int count, char** words) { return run(count, words); }'
mends cudacc-c++ -x c bridged.c -x none amplify.o gain.o libset.a -o app
has_one_gain

refuses cudacc main.o amplify.o gain.o -L. -o app
said 'libset.a(set_gain.o) may keep a private copy of gain'
test ! -e app
