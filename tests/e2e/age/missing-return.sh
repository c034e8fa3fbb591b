#!/usr/bin/env bash
# In an old program, a function without its return returns, however the build hides the warning.
. "$(dirname "$0")/../common.bash"

cat > steps.cu << 'CODE'
#pragma GCC diagnostic ignored "-Wreturn-type"
#include <stdio.h>
#include <stdlib.h>
int clock_of(cudaDeviceProp* device) { return device->clockRate; }
enum Kind { low, high };
struct Tally {
    int sum;
    Tally& operator+=(int more) { for (int i = 0; i < more; i++) sum++; }
};
__device__ int on_device(int* cell) { ++*cell; }
static int report(int steps) {
    for (int i = 0; i < steps; i++) printf("%d ", i);
}
template <class T> T repeat(T times) { for (T i = 0; i < times; i++) printf("x "); }
int weight(Kind kind) { switch (kind) { case low: return 4; case high: return 5; } }
void die() { exit(1); }
int checked(int n) { if (n > 0) return n; die(); }
int main(int argc, char**) {
    report(argc + 1);
    repeat(argc);
    Tally tally = {0};
    (tally += argc) += 2;
    printf("%d %d %d\n", tally.sum, weight(Kind(argc)), checked(argc));
}
CODE
mends cudacc -arch=sm_35 -O3 -w -Xcudafe --diag_suppress=940 steps.cu -o app
said 'inserted return 0; at the end of report, at steps.cu:13' 'return *this;'
if is_clang_host; then
    # One option serves all the other functions.
    said -fno-strict-return
else
    said 'let weight end' 'let checked end'
fi
not said on_device
prints '0 1 x 3 5 1' timeout 5 ./app
