#!/usr/bin/env bash
# A name in a variable, from C or of another file is found at run time, also with the patch and plain tools.
# shellcheck disable=SC2016
. "$(dirname "$0")/../patch/patching.bash"

new_project
. "$project/tests/e2e/programs/silent/setup.bash"
write Makefile 'app: names.o elsewhere.o from_c.o' $'\t'"nvcc \$^ ${fake_runtime[*]} -o app" \
    '%.o: %.cu' $'\tnvcc -arch=sm_13 -c $<' '%.o: %.c' $'\tnvcc -arch=sm_13 -c $<'
writes_patch make
not said partial
# CUDA 12.9 itself warns of every architecture before sm_75.
sed -i '/Wno-deprecated-gpu-targets/d' log
not shows warning
prints right ../project/app
cmp elsewhere.cu ../project/elsewhere.cu
make > log 2>&1
prints right ./app

# Without --wrap, no name would be found.
not plain_nvcc names.o elsewhere.o from_c.o -Xlinker --gc-sections -o unwrapped 2> log
shows __real___cudaRegisterVar
# Nor would one of another image.
gcc -fPIC -I"$cuda_include" -c from_c.c
refuses cudacc -shared from_c.o -Xlinker -zdefs -o libset.so
said 'another program or shared library'
