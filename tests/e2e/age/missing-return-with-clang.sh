#!/usr/bin/env bash
# clang's -fno-strict-return gives any value, and leaves a reference's end unreachable. It is taken only where neither matters.
. "$(dirname "$0")/../common.bash"

need clang++
build() { cudacc clang++ -O2 -w "$@" -lcutil -o app; }

# gcc passes on the sensor's result, and clang would return -1.
write probe.cpp 'int sensor(int);' 'ATTRIBUTE int probe(int n) { if (n > 9) return -1; sensor(n); }'
write user.cpp 'int probe(int); int sensor(int n) { return 41 + n; }' 'int main(int argc, char**) { return probe(argc); }'
for attribute in '' '__attribute__((optimize("O0")))'; do
    refuses build -DATTRIBUTE="$attribute" probe.cpp user.cpp
    said 'probe ends without a return' 'clang cannot return what gcc did'
done

# The toolkit's headers have the name, and are no callers.
write count.cpp '#include <stdio.h>' 'int count(int n) { printf("%d", n); }' 'int main(int argc, char**) { count(argc); }'
ln -s "$cuda_include" "$scratch/.headers"
mends build -I"$scratch/.headers" count.cpp
prints 1 ./app

write main.cpp '#include <stdio.h>' 'template <class T> T repeat(T times) { for (int i = 0; i < times; i++) printf("x"); }' \
    'int main(int argc, char**) { repeat<TYPE>(argc); }'
mends build -DTYPE=int main.cpp
said -fno-strict-return
prints x timeout 5 ./app
refuses build -DTYPE='int&' main.cpp
said 'clang cannot return without a result of that type'
