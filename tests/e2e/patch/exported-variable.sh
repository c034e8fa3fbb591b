#!/usr/bin/env bash
# An edit does not reach a script through the environment, which make's list of commands does not show.
# shellcheck disable=SC2016
. "$(dirname "$0")/patching.bash"

# note_libs_with SCRIPT LINE: LIBS lacks -lm, and the script runs another, which notes the variables.
note_libs_with() {
    new_project
    root_c a.c
    write inner.sh 'echo "$LIBS$ALL_LIBS" > libs.txt'
    write "$1" '#!/bin/sh' 'sh inner.sh'
    chmod +x "$1"
    write Makefile 'LIBS = -lpthread' "$2" "all: app ; ./$1" 'app: ; gcc a.c -o app $(LIBS)'
    is_fixed_by_patch make
}

note_libs_with note.sh 'export ALL_LIBS = $(LIBS)'
prints -lpthread cat libs.txt
note_libs_with note 'export LIBS'
prints -lpthread cat libs.txt

note_libs_with note 'export OTHER = 1'
has_line Makefile 'LIBS = -lpthread -lm'
