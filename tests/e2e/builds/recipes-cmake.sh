#!/usr/bin/env bash
# The manual's recipes for CMake work.
. "$(dirname "$0")/../common.bash"

need ninja
export CXX=$host
follow_recipes CMake
