#!/usr/bin/env bash
# A SIGKILL while a link that succeeded is reviewed leaves no program. This one would run for ever.
. "$(dirname "$0")/killing.bash"

write count.cpp 'extern "C" int puts(const char*);' 'int count(int n) { for (int i = 0; i < n; i++) puts("x"); }'
write main.cpp '#include <stdio.h>' 'int count(int);' 'int main(int argc, char**) { count(argc + read(0, 0, 0)); }'
is_untouched cudacc tools/g++ -O2 -w -c count.cpp
mends cudacc tools/g++ -O2 -w -c main.cpp
is_killed_after '* -Wreturn-type *' cudacc tools/g++ main.o count.o -o app
test ! -e app
mends cudacc tools/g++ main.o count.o -o app
prints x timeout 5 sh -c "./app | head -3"
