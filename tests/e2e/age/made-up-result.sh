#!/usr/bin/env bash
# A result is made up only if nothing looks at it: no library, and no caller that only the link can find.
. "$(dirname "$0")/../common.bash"

cat > main.cpp << 'CODE'
#include <pthread.h>
#include <stdio.h>
#include <streambuf>
#define COUNT(n) for (int i = 0; i < n; i++) printf("%d ", i)
struct Echo : std::streambuf { int overflow(int letter) { putchar(letter); } };
struct Timer { double begun; double start() { begun = 1; } };
int work() { return printf("w "); }
void* thread(void*) { work(); }
void (*handler(int n))(int) { COUNT(n); }
int main(int argc, char**) {
    Timer timer;
    timer.start();
    int start = argc;
    handler(start);
    auto step = [](int n) mutable { if (n > 5) return 1; COUNT(n); };
    step(argc);
    pthread_t id;
    pthread_create(&id, 0, thread, 0);
    pthread_join(id, 0);
    printf("%d\n", Echo().sputc('A'));
}
CODE
if is_clang_host; then
    refuses cudacc-c++ -O2 -w main.cpp -lcutil -pthread -o app
    said 'overflow ends without' 'thread ends without' 'a lambda ends without'
    not said 'start ends without'
else
    mends cudacc-c++ -O2 -w main.cpp -lcutil -pthread -o app
    said 'at the end of start' 'let a lambda end'
    prints '0 0 w A65' timeout 5 ./app
fi

write probe.cpp 'int sensor(int);' 'int probe_a(int n) { sensor(n); }'
write main.cpp '#define PROBE(kind) probe_##kind' 'int PROBE(a)(int); int sensor(int n) { return n - 1; }' \
    'int main(int argc, char**) { RETURN PROBE(a)(argc); }'
mends cudacc-c++ -O2 -w -DRETURN= probe.cpp main.cpp -lcutil -o app
./app
refuses cudacc-c++ -O2 -w -DRETURN=return probe.cpp main.cpp -lcutil -o other
said 'probe_a ends without a return, and a caller may use its result'
not test -e other
