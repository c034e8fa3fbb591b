#!/usr/bin/env bash
# After random edits, a warm build gives the program, messages, report and patch of a cold one.
. "$(dirname "$0")/../common.bash"

need_cuda_13
need_nvidia_layout
[ "$host" = g++ ] || skip 'the project wraps gcc'
python3 "$project/tests/warm_and_cold.py" --seed 1 --steps 8
