#!/usr/bin/env bash
# clang's debug information leaves out a declared variable, and a function that is not called. Their types still count.
. "$(dirname "$0")/../common.bash"

need clang
mkdir lib
write lib/gain.c 'double gain = 3;' 'int steps[4] = {1, 2};' 'double halve(double x) { return x / 2; }'
clang -c lib/gain.c -o lib/gain.o
ar rcs lib/libgain.a lib/gain.o
rm lib/gain.o
# links DECLARATIONS OPTION...
links() {
    write main.c "$1" '__typeof__(halve)* step = halve;' 'int main(void) { return gain + steps[1] + step(4); }'
    cudacc clang -Llib "${@:2}" main.c -o app
}
mends links 'extern double gain; extern int steps[]; double halve(double);'
exits_with 7 ./app

# The library is the user's choice here, and only the types speak against it.
refuses links 'extern float gain; extern int steps[]; double halve(double);' -lgain
said 'that is of type double, and yours of type float'
refuses links 'extern double gain; extern int steps[]; float halve(float);' -lgain
said 'yours is float (float)'
