#!/usr/bin/env bash
# The manual's recipes for Make work.
. "$(dirname "$0")/../common.bash"

follow_recipes Make
