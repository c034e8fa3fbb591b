#!/usr/bin/env bash
# Killed at seeded moments, a repair leaves no output that looks done and is not.
. "$(dirname "$0")/../common.bash"

write root.c 'double cbrt(double); double root(double x) { return cbrt(x); }'
gcc -fPIC -c root.c
gcc -shared root.o -o plain.so
mends cudacc gcc -shared root.o -o mended.so
python3 - << 'PYTHON'
import os, random, signal, subprocess, time
random.seed(3)
signal.signal(signal.SIGINT, signal.SIG_DFL)
whole = [open(name, "rb").read() for name in ("plain.so", "mended.so")]
for number in [signal.SIGTERM, signal.SIGINT, signal.SIGKILL] * 25:
    build = subprocess.Popen("cudacc gcc -shared root.o -o out.so".split(), start_new_session=True, stderr=subprocess.PIPE)
    time.sleep(random.uniform(0, 0.07))
    build.send_signal(number)
    build.communicate(timeout=60)
    # After SIGKILL, those below cudacc clean up by themselves.
    deadline = time.time() + 30
    while subprocess.run(["pgrep", "-s", str(build.pid), "-r", "R,S,D"], capture_output=True).returncode == 0:
        assert time.time() < deadline, "a process outlives the build"
    if os.path.exists("out.so"):
        assert open("out.so", "rb").read() in whole, number
        os.remove("out.so")
PYTHON
