#!/usr/bin/env bash
# A function lacks its return, but tokens alone would not take it for one that owes a value.
. "$(dirname "$0")/../common.bash"

# old_source DEFINITION CALL
old_source() {
    write old.cpp '#include <stdio.h>' "$1" "int main(int argc, char**) { $2(argc + read(0, 0, 0)); }"
}
body='{ for (int i = 0; i < n; i++) puts("x"); }'
old_source "struct App { int main(int n) $body };" 'App().main'
mends cudacc-c++ -O2 -w old.cpp -o app
prints x timeout 5 sh -c "./app | head -3"
# clang takes no implicit int in C++, and is refused a function whose callers are not known.
for head in 'count(int n)' 'int (count)(int n)'; do
    old_source "$head $body" count
    mends cudacc g++ -O2 -w -fpermissive old.cpp -o app
    prints x timeout 5 sh -c "./app | head -3"
done
old_source "template <int N, bool small = N < 4> int count(int n) $body" 'count<1>'
refuses cudacc-c++ -O2 -w old.cpp -o app
said 'ends without a return at old.cpp:2'
