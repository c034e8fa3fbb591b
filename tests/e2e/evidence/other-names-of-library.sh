#!/usr/bin/env bash
# A library that is added for one reason must not take the place of a forgotten file for another name.
. "$(dirname "$0")/../common.bash"
need_library libX11.so

mkdir ../vendor ../project
cd ../project
shared_library ../vendor/inner 'int inner(void) { return 1; } int scale(int x) { return -x; }' -Wl,-soname,libinner.so
shared_library ../vendor/outer 'int inner(void); int outer(void) { return inner(); }' -L../vendor -linner
write main.c '#include <stdio.h>' 'int outer(void); int scale(int);' \
    'int main(void) { printf("%d\n", outer() * scale(21)); }'
write scale.c 'int scale(int x) { return 2 * x; }'
unfound=(../vendor/libouter.so)
found=(-L../vendor -louter "-Wl,-rpath,$scratch/vendor")

# The linker does not find libouter's dependency, or finds it and wants it named.
refuses cudacc gcc main.c "${unfound[@]}" -o app
said 'scale.c:1, which is not in the link'
refuses cudacc gcc main.c "${found[@]}" -o app
said 'scale.c:1, which is not in the link'
mends cudacc gcc main.c scale.c "${unfound[@]}" -o app
prints 42 ./app

# The dependency's own source is no forgotten file.
write scale.c 'int inner(void) { return ONE; } int scale(int x) { return -x; }'
gcc -shared -fPIC -O2 -DONE=1 scale.c -Wl,-soname,libinner.so -o ../vendor/libinner.so
mends cudacc gcc main.c "${unfound[@]}" -o app
prints -21 ./app
mends cudacc gcc main.c "${found[@]}" -o app
prints -21 ./app

# libX11 exports this name too, although it fits none of that family's patterns.
write main.c '#include <X11/Xlib.h>' '#include <stdio.h>' 'int KeySymToUcs4(int);' \
    'int main(int argc, char** argv) { if (argc > 1) XOpenDisplay(argv[1]); printf("%d\n", KeySymToUcs4(65)); }'
write keys.c 'int KeySymToUcs4(int key) { return 42; }'
refuses cudacc gcc main.c -o app
said 'keys.c:1, which is not in the link'
mends cudacc gcc main.c keys.c -o app
prints 42 ./app
