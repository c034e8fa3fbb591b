#!/usr/bin/env bash
# An output that waits under a hidden name ends as the one that the patched source gives.
# shellcheck disable=SC2016
. "$(dirname "$0")/../common.bash"

mkdir 'o $' broken mended
write broken/say.cpp 'extern "C" int puts(const char*);' '#define SAY(text) puts("<"text">")' 'int main() { SAY("a"); }'
sed 's/"text"/" text "/' broken/say.cpp > mended/say.cpp
for options in '-MMD -MP' '-MD -MT other' '-g -gno-column-info -gsplit-dwarf -MMD'; do
    read -ra words <<< "$options -c say.cpp"
    cp broken/say.cpp .
    mends cudacc g++ "${words[@]}" -o 'o $/say.o'
    mv 'o $' ours && mkdir 'o $'
    cp mended/say.cpp .
    g++ "${words[@]}" -o 'o $/say.o'
    diff -r ours 'o $'
    rm -r ours 'o $'/*
done

# This compiler uses the program as soon as it is linked, and would hide that it was missing.
write installing-g++ '#!/bin/sh' 'g++ "$@" && case "$*" in *"-o app"*) cp app installed || true ;; esac'
chmod +x installing-g++
mends cudacc "$PWD/installing-g++" broken/say.cpp -o app
prints '<a>' ./installed
prints '' find . -name '.cudacc-*'
