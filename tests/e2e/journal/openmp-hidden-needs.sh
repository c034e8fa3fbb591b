#!/usr/bin/env bash
# -fopenmp reaches code that has no pragma of its own, if the compiler shows that the option changes it.
. "$(dirname "$0")/../common.bash"

mkdir ../site-packages
write ../site-packages/total.h '#include <omp.h>' 'static inline int total(void) { int n = 0;' \
    '#pragma omp parallel num_threads(4) reduction(+: n)' 'n += 1 << omp_get_thread_num(); return n; }'
write main.c '#include <total.h>' 'int main(void) { return total(); }'
mends cudacc gcc -I../site-packages main.c -o app
exits_with 15 ./app

write main.c '#include <total.h>' 'int main(void) { return omp_get_thread_num(); }'
mends cudacc gcc -I../site-packages main.c -o app
not said -fopenmp

need gfortran
# The directives stand behind a tab.
write team.f90 'use omp_lib' 'n = 0' $'\t!$omp parallel num_threads(4) reduction(+: n)' \
    'n = n + me(omp_get_thread_num())' $'\t!$omp end parallel' 'print "(i0)", n' 'end' \
    'subroutine meet' $'\t!$omp barrier' 'end'
write me.f90 'function me(k)' 'integer work(50000)' 'work = 2**k' 'call meet' 'me = work(1)' 'end'
cudacc gfortran -c team.f90 me.f90
mends cudacc gfortran team.o me.o -o app
said 'local arrays of me.f90'
prints 15 ./app

# Without threads, an array stays off the stack, which may not hold it.
write size.inc 'parameter (n = 50000000)'
write clock.f90 'use omp_lib' 'print "(i0)", last(omp_get_thread_num())' 'end' \
    'function last(k)' 'include "size.inc"' 'integer work(n)' 'work(1) = k + 5' 'last = work(1)' 'end'
mends cudacc gfortran clock.f90 -o app
prints 5 ./app

write body.h "!\$OMP PARALLEL NUM_THREADS(3) REDUCTION(+: n)" 'n = n + 2**omp_get_thread_num()' "!\$OMP END PARALLEL"
write sum.F90 'use omp_lib' 'n = 0' '#include "body.h"' 'print "(i0)", n' 'end'
mends cudacc gfortran sum.F90 -o app
prints 7 ./app
