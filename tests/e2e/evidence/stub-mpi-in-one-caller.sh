#!/usr/bin/env bash
# One caller with a stand-in for mpi.h rules out the real library, wherever it stands in the command.
. "$(dirname "$0")/../common.bash"
need mpicc
need_library libmpi.so
includes=$(mpicc --showme:compile 2> /dev/null) || skip 'this is not Open MPI'
read -ra includes <<< "$includes"

mkdir stubs
write stubs/mpi.h 'typedef void* MPI_Comm;' '#define MPI_COMM_WORLD ((MPI_Comm)0)' 'int MPI_Comm_rank(MPI_Comm, int*);'
write main.c '#include <mpi.h>' 'int rank(void);' \
    'int main(void) { int r; MPI_Init(0, 0); MPI_Comm_rank(MPI_COMM_WORLD, &r); return rank(); }'
write rank.c '#include "stubs/mpi.h"' 'int rank(void) { int r; MPI_Comm_rank(MPI_COMM_WORLD, &r); return r; }'
refuses cudacc gcc main.c rank.c "${includes[@]}" -o app
said stubs/mpi.h:3

sed -i 's|"stubs/mpi.h"|<mpi.h>|' rank.c
mends cudacc gcc main.c rank.c "${includes[@]}" -o app
said 'added -lmpi'
