#!/usr/bin/env bash
# The manual's recipe for a Python extension works.
. "$(dirname "$0")/../common.bash"

is_conda_host && skip "conda's gcc cannot use the system's Python"
for python in "$(command -v python3)" /usr/bin/python3 ''; do
    [ -n "$python" ] || skip 'no Python has pip, setuptools and wheel'
    "$python" -c 'import setuptools, pip, wheel' 2> /dev/null && break
done
mkdir python
write python/python3 '#!/bin/sh' "exec '$python' \"\$@\""
chmod +x python/python3
[ "$python" = "$(command -v python3)" ] || PATH=$PWD/python:$PATH
follow_recipes setuptools
