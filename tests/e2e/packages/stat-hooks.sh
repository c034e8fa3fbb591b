#!/usr/bin/env bash
# The preloaded libraries serve stat, which is __xstat in a program for a glibc before 2.33, on old and new systems.
. "$(dirname "$0")/old_system.bash"

# It prints the size that stat gives for a file of 3 bytes, whose edited copy has 5.
write short ab
mkdir copies
cp "$project/wrappers/edits/folder.h" .
cat > size.cpp << 'CODE'
#include "folder.h"
#include <sys/stat.h>
int main(int, char** argv) {
    char copy[PATH_MAX];
    cudacc::name_entry(copy, "copies", argv[1], cudacc::k_copy_ending);
    FILE* file = fopen(copy, "w");
    fputs("edit\n", file);
    fclose(file);
    struct stat status, missing;
    if (stat(argv[1], &status) != 0 || stat("missing", &missing) == 0)
        return 1;
    printf("%ld\n", status.st_size);
}
CODE
on_old_system g++ size.cpp -o old-program
nm -D old-program | grep -w __xstat
g++ size.cpp -o new-program

lib=$build/lib/cudacc
export CUDACC_EDITED_COPIES=copies
check_sizes() {
    prints 3 "${@:2}" LD_PRELOAD="$lib/libcudacc-wrap.so" "$1" "$(realpath short)"
    prints 5 "${@:2}" LD_PRELOAD="$lib/libcudacc-edits.so" "$1" "$(realpath short)"
    prints 5 "${@:2}" LD_PRELOAD="$lib/libcudacc-wrap.so:$lib/libcudacc-edits.so" "$1" "$(realpath short)"
}
check_sizes ./old-program on_old_system env
check_sizes ./old-program env
check_sizes ./new-program env
