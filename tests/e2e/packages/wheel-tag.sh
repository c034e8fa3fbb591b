#!/usr/bin/env bash
# A wheel gets the manylinux tag only if its files run with glibc 2.28. A small program stands in for cudacc;
# scripts/check-packages makes the real wheel.
. "$(dirname "$0")/../common.bash"

python=${TOOLS_FOLDER:-$project/.tools}/wheel-tools/bin/python
[ -e "$python" ] || skip "$python is not installed"
mkdir -p scripts wrappers
cp "$project"/{pyproject.toml,README.md} .
cp "$project"/scripts/{check-glibc,wheel_backend.py} scripts
cp -r "$project/wrappers/old_glibc" wrappers
cat > program.c << 'CODE'
#include <dlfcn.h>
#include <stdio.h>
static const char* state = "bare";
__attribute__((constructor)) static void construct(void) { state = "constructed"; }
int main(void) { return dlsym(RTLD_DEFAULT, "puts") == 0 || puts(state) < 0; }
CODE
# shellcheck disable=SC2016
write CMakeLists.txt 'cmake_minimum_required(VERSION 3.18)' 'project(cudacc VERSION 1.2.3 LANGUAGES C)' \
    "include([[$project/cmake/OldGlibc.cmake]])" 'add_executable(program program.c)' \
    'target_compile_definitions(program PRIVATE _GNU_SOURCE)' \
    'target_link_libraries(program cudacc_old_glibc ${MORE})' 'install(TARGETS program DESTINATION ${SKBUILD_SCRIPTS_DIR})'
make_wheel() { SKBUILD_BUILD_DIR=build "$python" -m pip wheel --no-build-isolation --no-index -w "$1" . > log 2>&1; }

make_wheel portable
prints cudacc-1.2.3-py3-none-manylinux_2_28_x86_64.whl ls portable
"$python" -m auditwheel show portable/*.whl > log
grep -Eq '"manylinux_2_(5|12|17|24|26|27|28)_x86_64"' log
"$python" -m pip install --no-index --target site portable/*.whl > log 2>&1
prints constructed site/bin/program

CMAKE_ARGS=-DMORE=-Wl,--no-as-needed,-lzstd make_wheel local
prints cudacc-1.2.3-py3-none-linux_x86_64.whl ls local
