#!/usr/bin/env bash
# A pointer of another type passes again if both sides read the same bytes, and is refused otherwise.
. "$(dirname "$0")/compilers.bash"

use_c_compiler
[[ $cc != *clang ]] || skip 'clang only warns of these'

allocate='int allocate(void** p, size_t n) { return !(*p = calloc(n, 1)); }'
program "$allocate" 'int main(void) { float* v; allocate(&v, 8); v[1] = 3; printf("%g\n", v[1]); }'
runs_as 3
said -Wno-error=incompatible-pointer-types
not said permissive
fails_plainly cudacc "$cc" -Werror main.c -o app
fails_plainly cudacc "$cc" -Werror=incompatible-pointer-types main.c -o app

# The option would let the second place pass too, which a compile that stops early does not show.
program "$allocate" 'void measure(size_t* n) { *n = 1; }' 'int main(void) { float* v; int n; allocate(&v, 8);' \
    'measure(&n); }'
is_refused 'main.c:6: int * is used as long unsigned int *' -Wfatal-errors

program "$allocate" 'int main(void) { float* v = 0; allocate(v, 8); }'
is_refused 'a pointer where the other has data'
program 'double last(double** m) { return m[1][1]; }' 'int main(void) { double m[2][2] = {0}; return last(m); }'
is_refused 'a pointer where the other has data'
program 'double first(double* v) { return v[0]; }' 'int main(void) { float v[2] = {1, 2}; return first(v); }'
is_refused 'points to 4 bytes and the other to 8'

program 'typedef struct { int value; struct node* next; } node;' 'struct big { node head; int more; };' \
    'int sum(int* v) { return v[0] + v[3]; }' 'int value(node* n) { return n->value; }' \
    'int main(void) { int m[2][2] = {{1, 2}, {3, 4}}; struct big b = {{7}}; node a = {0, &b.head};' \
    'node* next = a.next; printf("%d %d %d\n", sum(m), value(&b), next->value); }'
runs_as '5 7 7'

# The function's own struct is not the one of that name at file scope.
program 'struct point { int x; };' 'struct pixel { int x; };' \
    'int main(void) { struct point { double x; } p = {1}; struct pixel* q = &p; return q->x; }'
is_refused 'a struct that a function defines'

# The optimiser would take the two types for two objects, and print 1.
program '__attribute__((noipa)) long both(long* a, long long* b) { *a = 1; *b = 2; return *a; }' \
    'int main(void) { long x; printf("%ld\n", both(&x, &x)); }'
runs_as 2

# Only the first byte of the int would be set. With a size, the function takes any data.
program 'void next_letter(char* letter) { *letter = 65; }' 'int main(void) { int c = -1; next_letter(&c); return c; }'
is_refused 'a wider integer is taken for characters'
program 'void clear(char* bytes, int n) { while (n--) bytes[n] = 0; }' \
    'int main(void) { int c = -1; clear(&c, sizeof c); printf("%d\n", c); }'
runs_as 0
