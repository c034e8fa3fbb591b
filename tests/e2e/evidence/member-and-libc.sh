#!/usr/bin/env bash
# A member of an added archive may call libc in any way, unless another of the project's libraries has the name.
. "$(dirname "$0")/../common.bash"

write work.h 'int work(void);'
write main.c '#include "work.h"' 'int main(void) { return work(); }'
write work.c '#include "work.h"' 'int getline(char*, int), atoi();' 'int work(void) { return getline(0, atoi("42")); }'
write line.c 'int getline(char* text, int size) { return size; }'
gcc -w -c work.c line.c
ar rc libwork.a work.o line.o
mends cudacc gcc main.c -L. -o app
exits_with 42 ./app

ar d libwork.a line.o
ar rc libline.a line.o
refuses cudacc gcc main.c -L. -o app
said getline libline.a
