#!/usr/bin/env bash
# The link of an old program does not vouch for an object whose source it has never seen.
. "$(dirname "$0")/../common.bash"

write main.cpp 'int count(int);' 'int main() { count(read(0, 0, 0)); }'
mends cudacc-c++ -c main.cpp
write result.h '#define RESULT'
write count.cpp '#include <stdio.h>' '#include "result.h"' 'int count(int n) { while (n-- > 0) puts("."); RESULT }'
is_untouched cudacc-c++ -O2 -w -c count.cpp

write result.h '#define RESULT return 0;'
refuses cudacc-c++ main.o count.o -o app
said 'count.cpp or a header has changed'
mv result.h away.h
refuses cudacc-c++ main.o count.o -o app
mv away.h result.h
mv count.cpp away.cpp
refuses cudacc-c++ main.o count.o -o app
said 'count.cpp is gone'
mv away.cpp count.cpp

# An edit that leaves the code alone does no harm, and neither does any after a review.
is_untouched cudacc-c++ -O2 -w -c count.cpp
echo 'int other();' >> result.h
is_untouched cudacc-c++ main.o count.o -o app
rm count.cpp
is_untouched cudacc-c++ main.o count.o -o app
./app

# In C too, as when a recipe deletes what it has generated.
write made.c 'int made(int n) { if (n) return n; }'
is_untouched cudacc-cc -w -c made.c
rm made.c
refuses cudacc-c++ main.o count.o made.o -o app
said 'made.c is gone'
