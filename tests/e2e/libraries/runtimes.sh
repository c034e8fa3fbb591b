#!/usr/bin/env bash
# gcc links a kernel with neither the CUDA runtime, nor the C++ runtime, nor libm.
. "$(dirname "$0")/../common.bash"

plain_nvcc -c triple.cu
write glue.cpp '#include <string>' 'int triple(int);' \
    'extern "C" int width(int n) { return n > 5 ? triple(n) : std::to_string(n * 100).size(); }'
"$host" -c glue.cpp
write main.c '#include <math.h>' '#include <stdio.h>' 'int width(int);' \
    'int main(int argc, char** argv) { printf("%.0f\n", cbrt(9 * width(argc))); }'
mends cudacc-cc main.c glue.o triple.o -o app
said -lcudart -lstdc++ -lm
prints 3 ./app
