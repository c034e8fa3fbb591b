#!/usr/bin/env bash
# cudacc makes up no result for a caller that uses it, and examines only a program that shows its age.
. "$(dirname "$0")/../common.bash"

write lucky.cpp '#include <stdio.h>' 'static int gcd(int a, int b) { if (b == 0) return a; else gcd(b, a % b); }' \
    'static int twice(int n) { int result = 2 * n; }' \
    'int main(int argc, char**) { printf("%d %d\n", gcd(12, 8 * argc), twice(argc)); }'
is_untouched cudacc-c++ -O2 -w lucky.cpp -o app
refuses cudacc-c++ -O2 -w lucky.cpp -lcutil -o app
said 'gcd ends without a return at lucky.cpp:2' 'lucky.cpp:4 uses its result'
not test -e app
CUDACC_DISABLE=missing-return mends cudacc-c++ -O2 -w lucky.cpp -lcutil -o app

# Only another file shows that the result is used, and that the end is reached.
write probe.cpp 'int sensor(int);' 'int probe(int n) { if (n > 9) return -1; sensor(n); }'
write user.cpp '#include <stdio.h>' 'int probe(int); int sensor(int n) { return 41 + n; }' \
    'int main(int argc, char**) { printf("%d\n", probe(argc)); }'
if is_clang_host; then
    refuses cudacc-c++ -O2 -w probe.cpp user.cpp -lcutil -o app
    said 'clang cannot return what gcc did'
else
    mends cudacc-c++ -O2 -w probe.cpp user.cpp -lcutil -o app
    not said 'return 0;'
    prints 42 timeout 5 ./app
fi
