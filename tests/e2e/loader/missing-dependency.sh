#!/usr/bin/env bash
# A library's need of the driver is met by the stub. Its need of an older runtime is refused.
. "$(dirname "$0")/../common.bash"

shared_library engine 'int cuInit(int); int engine(int start) { return start ? cuInit(0) : 0; }' -L"$cuda_lib/stubs" -lcuda
write main.c 'int engine(int); int main(void) { return engine(0); }'
cudacc gcc main.c -L. -lengine "$origin" -o app 2> log
with_driver ./app

shared_library old 'int cudaFree(void* p) { return 0; }' -Wl,-soname,libcudart.so.9.0
shared_library engine 'int cudaFree(void*); int engine(int x) { return cudaFree(0); }' -L. -lold
rm libold.so
refuses cudacc gcc main.c -L. -lengine -o app
said libcudart.so.9.0 'cannot stand in'
