#!/usr/bin/env bash
# A command that reads a pipe runs once: a second run would build from nothing.
. "$(dirname "$0")/../common.bash"

fails_plainly cudacc-c++ -x c++ -c <(echo 'uint32_t answer;') -o piped.o
test ! -e piped.o
write answer.cpp 'uint32_t answer;'
fails_plainly cudacc-c++ -include <(echo '#define SETTING') -c answer.cpp
mends cudacc-c++ -c answer.cpp

mkfifo named.cpp
cat answer.cpp > named.cpp &
# gcc would open the pipe again to quote the line.
exits_with 1 timeout 60 cudacc g++ -fdiagnostics-plain-output -fno-show-column -c named.cpp
shows 'does not name a type'

write root.c 'double cbrt(double); double root(double x) { return cbrt(x); }'
gcc -shared -fPIC root.c -o plain.so
cudacc gcc -shared -fPIC root.c -o /proc/self/fd/1 > streamed.so
cmp streamed.so plain.so

# It is still nvcc's command, with the runtime that nvcc adds.
plain_nvcc -c triple.cu
write main.cpp 'int main() {}'
is_untouched cudacc main.cpp triple.o -Xlinker --version-script=<(echo '{ local: *; };') -o app
./app
