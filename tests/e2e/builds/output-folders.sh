#!/usr/bin/env bash
# A build gets the folders that it writes to and git has not kept, but none outside the project.
. "$(dirname "$0")/../patch/patching.bash"
new_project

write main.c 'int main(void) { return 0; }'
write Makefile "all: ; gcc main.c -o $work/absent/app"
fails_plainly cudacc wrap -- make
not cudacc-cc main.c -o typo/app 2> log
test ! -e typo

write Makefile '# The program.' 'bin/app: obj/c/main.o ; gcc $^ -o $@' 'obj/c/main.o: ; gcc -MD -MF deps/main.d -c main.c -o $@'
refuses cudacc wrap --cudacc-mode=explain -- make
test ! -e deps
# The message has the folder's name, in that of the source.
write binary.c '#error'
not env MAKELEVEL=1 cudacc --dry-run gcc binary.c -o bin/app > log 2>&1
test ! -e bin
rm binary.c
rm log
is_fixed_by_patch make
# shellcheck disable=SC2016
has_line Makefile '$(shell mkdir -p bin deps obj/c)'
bin/app
../project/bin/app

# A later patch knows the folders that an earlier build made, until the project makes them itself.
mkdir "$work/again"
cd "$work/again"
mkdir own
write main.c 'int main(void) { return 0; }'
write Makefile 'own/app: obj/main.o ; gcc $^ -o $@' 'obj/main.o: ; gcc -c main.c -o $@'
mends cudacc wrap -- make
mends cudacc wrap --patch fix.diff -- make -B
patch -p1 < fix.diff
# shellcheck disable=SC2016
has_line Makefile '$(shell mkdir -p obj)'
cudacc wrap --patch second.diff -- make -B
test ! -s second.diff
