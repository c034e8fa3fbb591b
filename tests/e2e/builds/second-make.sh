#!/usr/bin/env bash
# wrap runs make again with the project's folder only if the first run has left nothing that would differ.
# shellcheck disable=SC2016
. "$(dirname "$0")/../patch/patching.bash"

project_with() {
    new_project
    mkdir src
    write src/main.c '#include <stdio.h>' 'extern const char* data;' 'int main(void) { return puts(data) < 0; }'
    write data.c 'const char* data = DATA;'
    write Makefile 'ROOT = /home/absent/solver' 'FLAGS = -DDATA=\"$(ROOT)/data\"' "$@"
}

project_with 'all: count app' 'count: ; echo run >> runs' 'app: $(ROOT)/src/main.c ; gcc $(FLAGS) $^ data.c -o $@'
refuses cudacc wrap -- make
prints run cat runs

# The object would keep the author's folder.
project_with 'app: data.o $(ROOT)/src/main.c ; gcc $^ -o $@' 'data.o: ; gcc $(FLAGS) -c data.c'
refuses cudacc wrap -- make
said 'has already run gcc'

# The object would lack the flags of config.mk.
project_with '-include $(ROOT)/config.mk' 'app: data.o $(ROOT)/src/main.c ; gcc $^ -o $@' \
    'data.o: ; gcc -DDATA=0 $(MORE) -c data.c'
refuses cudacc wrap -- make
said 'has already run gcc'
project_with 'app: data.o $(ROOT)/src/main.c ; gcc $^ -o $@' 'data.o: ; gcc -DDATA=0 -c data.c'
mends cudacc wrap -- make

project_with 'OS := $(shell uname -s 2> /dev/null)' 'all: out app' 'out: ; mkdir -p out' \
    'app: $(ROOT)/src/main.c ; gcc $(FLAGS) $^ data.c -o $@'
is_fixed_by_patch make
has_line Makefile 'ROOT = $(CURDIR)'
prints "$work/project/data" ../project/app
