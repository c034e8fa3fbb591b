#!/usr/bin/env bash
# The manual's recipe for Autotools works, with a libtool library of CUDA code.
. "$(dirname "$0")/../common.bash"

need autoreconf automake libtoolize
follow_recipes Autotools
