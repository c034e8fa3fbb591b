#!/usr/bin/env bash
# An #include that leads nowhere gets the only header that fits, but none that merely has its name.
. "$(dirname "$0")/../patch/patching.bash"
new_project

mkdir -p app lib/geo
write lib/geo/size.h '#define SIZE 5'
includes() { write app/main.c "#include $1" '#include <stdio.h>' 'int main(void) { return printf("%d\n", SIZE) < 0; }'; }
builds() {
    mends cudacc-cc app/main.c -o out "$@"
    said moved-file
    prints 5 ./out
    rm out
}
stays_unbuilt() { not cudacc-cc app/main.c -o out "$@" 2> log; }

for path in '"..\Lib\geo\Size.h"' '"D:\Work\solver\lib\geo\size.h"' '"/home/absent/solver/lib/geo/size.h"' \
    '"../geo/size.h"' '<geo/size.h>'; do
    includes "$path"
    builds
done
builds -I/home/absent/solver/lib
said 'replaced /home/absent/solver/lib'
# It was another library's.
stays_unbuilt -I/opt/absent/include
includes '"/home/absent/other/size.h"'
stays_unbuilt
# Another source uses the only grid.h, so that may be a different header.
write app/grid.h '#define SIZE 5'
includes '"/home/absent/other/grid.h"'
builds
write app/user.c '#include <grid.h>'
stays_unbuilt
rm app/grid.h app/user.c

includes '"size.h"'
builds
# A second candidate, a template, and another program's own.
for file in lib/size.h app/size.h.in lib/geo/main.c; do
    write $file 'int main(void) { return 0; }'
    stays_unbuilt
    rm $file
done
# With this one the program would compile, and mean something else.
write lib/config.h '#define OTHER 1'
write app/main.c '#include "config.h"' '#ifdef DOUBLE' '#endif' 'int main(void) { return 0; }'
stays_unbuilt

write app/main.c '#include "C:\CUDA\v7.0\include\cuda.h"' '#include "C:\solver\lib\geo\size.h"' \
    'int main(void) { return CUDA_VERSION < 10000 || SIZE != 5; }'
write Makefile "out: ; gcc -I$cuda_include app/main.c -o out"
rm log
is_fixed_by_patch make
has_line app/main.c '#include <cuda.h>'
./out
