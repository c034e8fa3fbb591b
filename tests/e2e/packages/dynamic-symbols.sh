#!/usr/bin/env bash
# readelf finds no fault in the dynamic symbols of the preloaded libraries.
. "$(dirname "$0")/../common.bash"

for library in wrap edits trace; do
    readelf --dyn-syms "$build/lib/cudacc/libcudacc-$library.so" > symbols 2> warnings
    [ -s symbols ]
    diff /dev/null warnings
done
