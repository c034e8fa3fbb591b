#!/usr/bin/env bash
# A source that the Makefile names on its author's machine is the project's, if more than its name fits.
# shellcheck disable=SC2016
. "$(dirname "$0")/../patch/patching.bash"
new_project

program() {
    mkdir -p "$(dirname "$1")"
    write "$1" '#include <stdio.h>' "int main(void) { return puts(\"$1\") < 0; }"
}
compiles() { write Makefile "app: ; gcc '$1' -o app"; }
stays_unbuilt() {
    not cudacc wrap -- make > log 2>&1
    test ! -e app
}

program host/main.c
program tests/main.c
compiles 'C:\Users\me\Solver\Host\main.c'
mends cudacc wrap -- make
prints host/main.c ./app
rm app

# Only the name fits, and twice.
compiles /home/absent/tool/main.c
stays_unbuilt
compiles lost/main.c
stays_unbuilt
# A namesake at the top.
program tool.c
compiles /home/absent/other/tool.c
stays_unbuilt
said 'another of the same name'
# make should have generated it.
program host/parser.c
touch parser.y
compiles /home/absent/solver/host/parser.c
stays_unbuilt

write Makefile 'ROOT = /home/absent/solver/host/main.c' 'app: ; gcc $(ROOT) -o app'
rm log
is_fixed_by_patch make
prints host/main.c ./app

# make stops for a prerequisite below the author's folder.
new_project
program src/main.c
program util.c
write Makefile 'LIB = /home/absent/other' 'app: $(LIB)/util.c ; gcc $^ -o app'
stays_unbuilt
write Makefile 'ROOT := /home/absent/solver' 'app: $(ROOT)/src/main.c ; gcc $^ -o app'
rm log
is_fixed_by_patch make
has_line Makefile 'ROOT := $(CURDIR)'
prints src/main.c ./app
prints src/main.c ../project/app
