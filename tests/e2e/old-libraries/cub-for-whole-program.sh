#!/usr/bin/env bash
# A source that compiles with the old CUB gets the toolkit's too, once another source of its program has.
. "$(dirname "$0")/../common.bash"
. "$project/tests/e2e/old-libraries/old-cub.bash"

old_cub vendor/cub
write storage.h '#include <cub/util_namespace.cuh>' '#ifdef CUB_IS_OLD' 'typedef char Storage;' '#else' 'typedef int Storage;' '#endif'
write size.cu '#include "storage.h"' 'int size_of_storage() { return sizeof(Storage); }'
write main.cu '#include "storage.h"' '#include <thrust/system/cuda/config.h>' 'int size_of_storage();' \
    'int main() { return size_of_storage() != sizeof(Storage); }'
is_untouched cudacc -std=c++17 -Ivendor -c size.cu
mends cudacc -std=c++17 -Ivendor -c main.cu
mends cudacc main.o size.o -o app
said 'compiled size.cu again'
./app

echo >> size.cu
rm app
refuses cudacc main.o size.o -o app
test ! -e app

# Nor is there a program if the source does not compile with the toolkit's CUB.
echo 'static_assert(sizeof(Storage) == 1, "");' >> size.cu
is_untouched cudacc -std=c++17 -Ivendor -c size.cu
refuses cudacc main.o size.o -o app
said 'nvcc failed'
test ! -e app
