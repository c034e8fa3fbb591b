#!/usr/bin/env bash
# An undeclared function is declared only if it is known to return a pointer.
. "$(dirname "$0")/../common.bash"

write number.c 'int number(void) { return -7; }'
write main.c '#include <stdio.h>' 'int main(void) {' '    void* handle = (void*)number();' '    printf("%ld\n", (long)handle);' '}'
mends cudacc-cc -w main.c number.c -lcutil -o app
not said undeclared-pointer
prints -7 ./app

shared_library secret 'char* secret(void) { return "text"; }'
write main.c 'int main(void) { char* text = secret(); return text[4]; }'
refuses cudacc-cc -w main.c -L. -lsecret "$origin" -lcutil -o app
# From gcc 14 and clang 16 on, the call itself is an error.
said 'main.c:1 takes a pointer from secret' || said 'main.c:1 calls secret without a declaration'

# No warning shows a pointer that goes from one undeclared function to another.
write typed.c '#include <stdlib.h>' 'int* pool(int n) { return calloc(n, sizeof(int)); }' \
    'int first(int* cells) { return *cells; }'
write main.c 'int main(void) { return first(pool(2)); }'
mends cudacc-cc -w main.c typed.c -lcutil -o app
./app

# In later standards, gcc 14 and clang 16 reject a declaration without a type.
write main.c 'extern pool();' 'int main(void) { return *(int*)pool(2); }'
refuses cudacc-cc -std=gnu89 -w main.c typed.c -lcutil -o app
said 'which it declares with an int'

write main.c 'int keep(); int cell;' 'int main(void) { return keep(&cell, 1); }'
write pool.c 'int last;' 'keep(p, n) { last = p; return n; }'
refuses cudacc-cc -std=gnu89 -w main.c pool.c -lcutil -o app
said 'main.c:2 passes a pointer to keep, which takes it as an int at pool.c:2'
write main.c 'int keep(); int cell;' 'int main(void) { return keep((void*)0, cell); }'
mends cudacc-cc -std=gnu89 -w main.c pool.c -lcutil -o app
./app

# Typedefs and macros hide the star, and may as well hide a number.
write named.c '#include <stdlib.h>' '#include <sys/types.h>' 'typedef char* Text; typedef Text Name;' '#define CELLS int *' \
    'caddr_t block() { return calloc(1, 4); }' 'Name name() { return calloc(1, 4); }' \
    'CELLS cells() { return calloc(1, 4); }' 'typedef pid_t Id; Id id() { return -7; }'
write main.c 'int main(void) { return *(char*)block() + *(char*)name() + *(int*)cells() + ((void*)id() != (void*)-7L); }'
mends cudacc-cc -std=gnu89 -w main.c named.c -lcutil -o app
not said '*id('
./app
