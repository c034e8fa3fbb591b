#!/usr/bin/env bash
# One probe of a library's headers serves all names that are declared by hand, and finds a wrong one among them.
. "$(dirname "$0")/../common.bash"

need_library libGL.so
program() {
    write main.c 'void glClear(unsigned);' 'void glEnable(unsigned);' 'void glFlush(void);' \
        "void glLineWidth($1);" 'void glPointSize(float);' 'int main(int argc, char** argv) {' \
        '    if (argc > 1) glClear(0), glEnable(0), glFlush(), glLineWidth(1), glPointSize(1);' '}'
}
program float
CUDACC_LOG=first.log mends cudacc gcc main.c -o app
said -lGL
./app
prints 2 grep -c 'run: .* -c .*/header-' first.log

program double
refuses cudacc gcc main.c -o app
said glLineWidth 'yours is' double
