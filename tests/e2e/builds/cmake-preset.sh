#!/usr/bin/env bash
# A preset hides CMake's build folder from wrap. A configuration that fails then ends with CMake's own error.
. "$(dirname "$0")/../common.bash"
need cmake
grep -q -- --preset <<< "$(cmake --help)" || skip 'this CMake has no presets'

write CMakeLists.txt 'cmake_minimum_required(VERSION 3.18)' 'project(app NONE)' 'add_subdirectory(gone)'
write CMakePresets.json \
    '{"version": 1, "configurePresets": [{"name": "app", "generator": "Unix Makefiles", "binaryDir": "out"}]}'
exits_with 1 timeout -k 1 60 cudacc wrap -- cmake --preset app
shows 'not an existing directory'
