#!/usr/bin/env bash
# A project sets a default only in the first configuration of a folder. The run that failed does not count.
. "$(dirname "$0")/../common.bash"
need cmake

write CMakeLists.txt 'cmake_minimum_required(VERSION 3.18)' 'set(CMAKE_C_COMPILER /opt/absent/bin/gcc-1.4)' 'project(app C)' \
    'if(CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT)' 'set(CMAKE_INSTALL_PREFIX own-prefix CACHE PATH "" FORCE)' 'endif()'
mends cudacc wrap -- cmake -B out
grep -q '^CMAKE_INSTALL_PREFIX:.*own-prefix' out/CMakeCache.txt

# What the user has put into the cache stays.
not cmake -B earlier -DCMAKE_INSTALL_PREFIX="$PWD/chosen" > log 2>&1
mends cudacc wrap -- cmake -B earlier
grep -q '^CMAKE_INSTALL_PREFIX:.*chosen' earlier/CMakeCache.txt
