#!/usr/bin/env bash
# ccache never stores an edited object, wherever it stands.
. "$(dirname "$0")/editing.bash"

need ccache
export CCACHE_DIR=$PWD/cache
mkdir links
ln -s "$(command -v ccache)" links/g++
# ccache's direct mode distrusts a file that is as new as the compile.
touch -d '1 hour ago' main.cpp say.h
for command in 'cudacc ccache g++' "env PATH=$PWD/links:$PATH cudacc g++" 'cudacc wrap -- ccache g++' \
    'cudacc wrap -- links/g++' 'cudacc wrap -- ccache cudacc-c++'; do
    # shellcheck disable=SC2086
    mends $command -c main.cpp
    object_says_hello main.o
    rm main.o
done
# With clang this fault is the preprocessor's, and then ccache steps aside.
CUDAHOSTCXX=g++ refuses ccache cudacc-c++ -c main.cpp
said 'put cudacc before ccache'
test ! -e main.o
prints '' find cache -name '*[MR]'
