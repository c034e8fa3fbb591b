#!/usr/bin/env bash
# No installed file needs more than glibc 2.28, and the check of that notices each way of needing more.
. "$(dirname "$0")/../common.bash"

[ -e "$build/cmake_install.cmake" ] || skip 'this is no build folder'
check_glibc() { "$project/scripts/check-glibc" "$@"; }
cmake --install "$build" --prefix installed > log
if needs_library installed/bin/cudacc libc.so; then
    # Only a static cudacc is meant for other systems.
    check_glibc installed/lib
else
    check_glibc installed
fi

mkdir newer
write versions 'GLIBC_2.28 { global: older; }; GLIBC_2.29 { global: newer; };'
shared_library c 'void older(void) {} void newer(void) {}' -nostdlib -Wl,-soname,libc.so.6,--version-script=versions
shared_library newer/sound 'void older(void); void call(void) { older(); }' -nostdlib libc.so
check_glibc newer
shared_library newer/symbol 'void newer(void); void call(void) { newer(); }' -nostdlib libc.so
shared_library newer/library 'int value;' -Wl,--no-as-needed -lz
exits_with 1 check_glibc newer
shows 'libsymbol.so needs newer@GLIBC_2.29' 'liblibrary.so needs libz.so.1'
not shows libsound

shared_library newer/packed 'static int value; int* pointer = &value;' -Wl,-z,pack-relative-relocs,--fatal-warnings ||
    skip 'this linker cannot pack relocations'
exits_with 1 check_glibc newer
shows 'libpacked.so needs DT_RELR'
