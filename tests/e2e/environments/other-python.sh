#!/usr/bin/env bash
# doctor knows an extension for another Python by its symbols, or by its suffix.
. "$(dirname "$0")/../environments.bash"

make_empty_venv
extension "$site/future" 'extern "C" int PyNothing_Yet();' 'PyNothing_Yet()'
prints framework-version problems --python future
mv "$site/future.so" "$site/future.cpython-27-x86_64-linux-gnu.so"
exits_with 2 cudacc doctor --python future
shows 'built for a Python other than'
