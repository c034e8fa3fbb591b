#!/usr/bin/env bash
# Archives that call each other back and forth, one of them thin, end up in a group.
. "$(dirname "$0")/../common.bash"

for i in 1 2 3 4 5 6; do
    write "f$i.c" "int f$((i + 1))(void); int f$i(void) { return 1 + f$((i + 1))(); }"
done
write f7.c 'int f7(void) { return 36; }'
write main.c '#include <stdio.h>' 'int f1(void); int main(void) { printf("%d\n", f1()); }'
gcc -c f?.c
ar rcs libodd.a f1.o f3.o f5.o f7.o
ar rcsT libeven.a f2.o f4.o f6.o
mends cudacc gcc main.c -L. -lodd -leven -o app
said 'reads an archive once'
prints 42 ./app
rm app
sh -c "$(cudacc gcc --dry-run main.c -L. -lodd -leven -o app 2> log)"
prints 42 ./app
