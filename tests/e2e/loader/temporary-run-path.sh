#!/usr/bin/env bash
# No run path leads into pip's build environment. An extension gets one to the wheel as it will be installed.
. "$(dirname "$0")/../common.bash"

[ ! -e "$cuda_lib/libnvjpeg.so" ] || skip 'the toolkit has an nvJPEG of its own'
packages=$PWD/pip-build-env-0123abcd/overlay/lib/python3/site-packages
wheel=$packages/nvidia/cu$cuda_major
mkdir -p "$wheel"/{include,lib} build/lib.linux/images
cp "$cuda_include/cuda_runtime_api.h" "$wheel/include"
ln -s "$cuda_lib/libcudart.so.$cuda_major" "$wheel/lib"
shared_library nvjpeg 'int nvjpegGetProperty(void) { return 7; }' -Wl,-soname,libnvjpeg.so.99
mv libnvjpeg.so "$wheel/lib/libnvjpeg.so.99"
write module.c 'int nvjpegGetProperty(void); int property(void) { return nvjpegGetProperty(); }'
link() { cudacc gcc -shared -fPIC -I"$wheel/include" module.c -L"$wheel/lib" -l:libnvjpeg.so.99 -o "$1"; }

mends link module.so
said 'is temporary'
prints '' run_path module.so

# A program that would link only through a repair, and then not start, is refused.
write main.c 'int property(void); int main(void) { return property(); }'
refuses cudacc gcc -I"$wheel/include" main.c module.c -L"$wheel/lib" -lnvjpeg -o app
said 'app will not find libnvjpeg.so.99'
test ! -e app

mends link build/lib.linux/images/module.so
mv "$packages" site
mv build/lib.linux/images site
prints 7 python3 -c 'import ctypes; print(ctypes.CDLL("site/images/module.so").property())'
