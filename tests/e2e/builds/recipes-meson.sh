#!/usr/bin/env bash
# The manual's recipe for Meson works.
. "$(dirname "$0")/../common.bash"

need meson
# Meson looks for the runtime in NVIDIA's layout.
[ -e "$cuda_include/../lib64" ] || [ -e "$cuda_include/../../../lib64" ] || skip 'Meson does not know this layout'
follow_recipes Meson
