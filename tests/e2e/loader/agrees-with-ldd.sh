#!/usr/bin/env bash
# The model of the loader agrees with ldd -r on run paths, versions and machine types.
. "$(dirname "$0")/../common.bash"

mkdir a b wrong
write versions 'V2 { base; };'
shared_library b/base 'int base(void) { return 0; }' -Wl,--version-script=versions
shared_library a/top 'int base(void), lost(void); int top(void) { return base() + lost(); }' -Lb -lbase
shared_library wrong/top 'int top;' -m32 -nostdlib
write main.c 'int top(void); int main(void) { return top(); }'
for tags in enable disable; do
    gcc main.c -La -ltop -Wl,--unresolved-symbols=ignore-all,--$tags-new-dtags "$origin/wrong" "$origin/a" "$origin/b" -o $tags
done
mkdir old
write versions 'V1 { base; };'
shared_library old/base 'int base(void) { return 0; }' -Wl,--version-script=versions
"$project/bench/compare-with-ldd" enable disable a/libtop.so /bin/ls > log
shows '4 files, 0 differ'
LD_LIBRARY_PATH=$PWD/old "$project/bench/compare-with-ldd" enable disable > log
shows '2 files, 0 differ'
