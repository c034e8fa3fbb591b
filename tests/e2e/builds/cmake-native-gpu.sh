#!/usr/bin/env bash
# Without a GPU, CMake's native architecture is that of the setting, or else code for every GPU.
. "$(dirname "$0")/../common.bash"
need cmake
not has_gpu || skip 'this machine has a GPU'
[[ $(cmake --version) == 'cmake version 3.2'[45]* ]] || skip 'other versions of CMake treat native in other ways'

# PTX for the oldest GPU would leave this kernel empty on all of them. No file shows the macro's name.
write main.cu '#define JOIN(a, b) a##b' '__global__ void step(int* value) {' '#if JOIN(__CUDA, _ARCH__) >= 860' \
    '*value = 1;' '#endif' '}' 'int main() { return 0; }'
write CMakeLists.txt 'cmake_minimum_required(VERSION 3.24)' 'set(CMAKE_CUDA_ARCHITECTURES native)' \
    'project(app CUDA)' 'add_executable(app main.cu)' \
    'if(CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT)' 'set(CMAKE_INSTALL_PREFIX own-prefix CACHE PATH "" FORCE)' 'endif()'
flags=out/CMakeFiles/app.dir/flags.make
# Detecting the compiler is slow, so only the repair is taken out of the folder.
configure() {
    [ ! -d out ] || sed -i '/Written by cudacc/,$d' out/CMakeFiles/*/CMakeCUDACompiler.cmake
    mends cudacc wrap -- cmake -B out
}

configure
grep -q 'arch=compute_86,code=\[sm_86\]' $flags
grep -q '^CMAKE_INSTALL_PREFIX:.*own-prefix' out/CMakeCache.txt

CUDACC_GPUS=sm_89 configure
said 'architectures 89-real for'
cmake --build out > log 2>&1
out/app
