#!/usr/bin/env bash
# The manual's recipe for Meson works.
. "$(dirname "$0")/../common.bash"

need meson
need_nvidia_layout
follow_recipes Meson
