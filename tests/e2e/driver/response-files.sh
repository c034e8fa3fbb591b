#!/usr/bin/env bash
# Response files of both kinds are read as people save them, also beyond ARG_MAX.
. "$(dirname "$0")/../common.bash"

mkdir 'my files'
write root.c 'double cbrt(double); int main(int argc, char** argv) { return cbrt(argc) - 1; }'
gcc -c root.c -o "my files/l'objet.o"
printf '\xef\xbb\xbf"my files/l'"'"'objet.o"\r\n\t-o   app' > saved
mends cudacc gcc @saved
./app
rm app
is_untouched cudacc --options-file saved
./app

long=$(printf './%.0s' {1..1000})
gcc -c -x c /dev/null -o empty.o
for _ in $(seq $(($(getconf ARG_MAX) / 2000 + 50))); do echo "${long}empty.o"; done > many
echo "root.c -lcutil -o big" >> many
mends cudacc gcc @many
./big
