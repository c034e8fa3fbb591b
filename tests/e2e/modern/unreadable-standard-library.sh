#!/usr/bin/env bash
# If nvcc cannot read gcc's standard library, an earlier gcc is taken, unless the command names one.
. "$(dirname "$0")/../common.bash"

[ "$host" = g++ ] || skip 'the host is not g++'
need g++-11
(($(g++ -dumpversion) > 11)) || skip 'g++ is no later than g++-11'
mkdir -p include/c++/99
write include/c++/99/novel '#if __GNUC__ > 11 && !defined __clang__' 'bool novel = __is_novel(1);' '#endif'
write novel.cu '#include <novel>' 'int main() {}'
mends cudacc -isystem "$PWD/include/c++/99" novel.cu -o app
said '-ccbin g++-11'
./app
refuses cudacc -ccbin g++ -isystem "$PWD/include/c++/99" -c novel.cu
said 'keeps the compiler that you chose' g++-11
write include/c++/99/novel 'bool novel = __is_novel(1);'
refuses cudacc -isystem "$PWD/include/c++/99" -c novel.cu
said 'read the headers of gcc'
