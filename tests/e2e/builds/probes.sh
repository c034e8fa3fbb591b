#!/usr/bin/env bash
# Configure checks get the true answer, in silence.
. "$(dirname "$0")/../common.bash"

write CMakeLists.txt 'cmake_minimum_required(VERSION 3.18)' 'project(probe LANGUAGES C)' 'include(CheckFunctionExists)' \
    'check_function_exists(cuInit DRIVER)' 'check_function_exists(cbrt ROOT)' "file(WRITE answers [\${DRIVER}\${ROOT}])"
CC=cudacc-cc is_untouched cmake -S . -B b
prints '[]' cat answers
is_untouched cudacc wrap -- cmake -S . -B wrapped
prints '[]' cat answers

write root.c 'double cbrt(double); int main(int argc, char** argv) { return cbrt(argc) - 1; }'
fails_plainly cudacc-cc -x c - < root.c
fails_plainly cudacc-cc root.c -o /dev/null
cp root.c conftest.c
fails_plainly cudacc-cc conftest.c
