#!/usr/bin/env bash
# An MPI program gets its header folder and the library that people mean.
. "$(dirname "$0")/../common.bash"

need mpicc
need_library libmpi.so
write ranks.cu '#include <mpi.h>' '#include <cstdio>' \
    'int main(int argc, char**) { int flag; if (argc > 1) MPI_Barrier(MPI_COMM_WORLD); MPI_Initialized(&flag); printf("%d\n", flag); }'
mends cudacc ranks.cu -o app
said mpi.h -lmpi
prints 0 ./app
not needs_library app libompitrace
