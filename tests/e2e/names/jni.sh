#!/usr/bin/env bash
# A JNI method that lacks extern "C" is exported under the name that Java looks for.
. "$(dirname "$0")/../common.bash"

need javac
javac Native.java
write start.cpp 'int Java_Native_start(void*, void*) { return 1; }'
for linker in $(linkers); do
    mends cudacc g++ -fuse-ld="$linker" -shared -fPIC start.cpp -o libstart.so
    prints called java Native libstart.so
done
write start.cpp 'namespace own { int Java_Native_start(void*, void*) { return 1; } }'
is_untouched cudacc g++ -shared -fPIC start.cpp -o libstart.so
