#!/usr/bin/env bash
# A folder is not added for one source if that changes a __has_include of the project's.
. "$(dirname "$0")/../common.bash"

need_one_toolkit
write main.cpp '#include "buffer.h"' 'int main() { Buffer all[4]; fill(all[0]); return all[0].count; }'
write fill.cpp '#include <thrust/version.h>' '#include "buffer.h"' 'void fill(Buffer& buffer) { buffer.count = 7; }'
build_with() {
    write buffer.h '#define HAS(header) __has_include(header)' 'struct Buffer {' "#if $1" '    void* device = nullptr;' \
        '#endif' '    int count = 0;' '};' 'void fill(Buffer&);'
    cudacc-c++ main.cpp fill.cpp "${@:2}" -o app
}
for question in '__has_include(<cub/version.cuh>)' 'HAS("cub/version.cuh")'; do
    refuses build_with "$question"
    said 'true at buffer.h:3'
done

# These answers are the same with the folder and without it.
mkdir -p own/cub
touch own/cub/version.cuh
mends build_with '__has_include(<cub/version.cuh>) && !__has_include(<absent.h>)' -isystem own
exits_with 7 ./app
