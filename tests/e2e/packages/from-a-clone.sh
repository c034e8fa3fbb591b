#!/usr/bin/env bash
# Built from a clone and installed, cudacc works once the clone is gone.
. "$(dirname "$0")/../common.bash"

[ -e "$build/CMakeCache.txt" ] || skip 'cudacc was not built on this machine'
need git
git -C "$project" rev-parse HEAD > /dev/null 2>&1 || skip 'this is no git checkout'
git clone -q "file://$project" clone
cp clone/examples/saxpy.cu .
# Without optimisation, only to save time.
cmake -S clone -B clone/build -DCMAKE_BUILD_TYPE=None > log
cmake --build clone/build -j "$(nproc)" > log
cmake --install clone/build --prefix prefix > log
rm -rf clone
mends prefix/bin/cudacc -arch=sm_20 -o saxpy saxpy.cu
./saxpy | grep -F 'y[255] = 510'
