#!/usr/bin/env bash
# A pgcpp name is bridged when the signatures are equal and free of classes by value.
. "$(dirname "$0")/../common.bash"

write main.cpp '#include <cstdio>' 'void add(float*, int*, int*, int) asm("add__FPfPiT2i");' \
    'int main() { float sum; int a = 1, b = 2; add(&sum, &a, &b, 4); std::printf("%g\n", sum); }'
write add.cpp 'void add(float* sum, int* a, int* b, int c) { *sum = *a + *b + c; }'
mends cudacc g++ main.cpp add.cpp -o app
said add__FPfPiT2i pgc++
not said 'this assumes'
prints 7 ./app

write add.cpp 'void add(double*, int*, int*, int) {}'
refuses cudacc g++ main.cpp add.cpp -o app
said 'add(float*, int*, int*, int)' 'add(double*, int*, int*, int)'

write main.cpp 'struct Point { int x; }; void draw(Point) asm("draw__F5Point"); int main() { draw({}); }'
write draw.cpp 'struct Point { int x; }; void draw(Point) {}'
refuses cudacc g++ main.cpp draw.cpp -o app
said 'may pass a class'
