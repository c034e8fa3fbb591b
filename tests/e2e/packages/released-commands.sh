#!/usr/bin/env bash
# The commands of release 0.1's manual still do their work, with the same exit statuses and fields of JSON.
. "$(dirname "$0")/../common.bash"

write root.c 'double cbrt(double); int main(int argc, char** argv) { return cbrt(argc) - 1; }'
write Makefile 'root: root.c' $'\tgcc root.c -o root'
mends cudacc-cc root.c
prints 'gcc root.c -lm' cudacc --dry-run gcc root.c 2> log
CUDACC_DRY_RUN=1 prints 'gcc root.c -lm' cudacc gcc root.c 2> log
for mode in repair strict; do CUDACC_MODE=$mode exits_with 0 cudacc gcc root.c; done
for mode in explain off; do CUDACC_MODE=$mode exits_with 1 cudacc gcc root.c; done
exits_with 2 cudacc --cudacc-unknown gcc root.c
exits_with 2 sh -c 'cudacc help > /dev/full'

exits_with 3 cudacc wrap --check --all-commands -- make
said 'gcc root.c -o root -lm'
mends cudacc wrap --patch fix.diff -- make -B
patch -p1 < fix.diff
exits_with 0 cudacc wrap --check -- make -B
exits_with 7 cudacc wrap --check -- sh -c 'exit 7'

shared_library sum 'int deflateEnd(void*); int sum(void) { return deflateEnd(0); }'
exits_with 0 cudacc doctor root
exits_with 1 cudacc doctor libsum.so
exits_with 2 cudacc doctor absent.so
exits_with 0 cudacc doctor --python json
cudacc doctor --json libsum.so > doctor.json || true
prints "1 libsum.so faulty [] [('deflateEnd', 'libsum.so')]" json doctor.json \
    'j["format"], *map(j["results"][0].get, ["subject", "status", "missing_libraries"]),
    [(s["name"], s["needed_by"].split("/")[-1]) for s in j["results"][0]["missing_symbols"]]'
prints 'underlinked True True True' json doctor.json \
    '(p := j["results"][0]["problems"][0])["name"], p["fault"], {"message", "details"} <= set(p),
    {"fix", "preload"} <= set(j["results"][0]["remedies"])'
cudacc doctor --json > doctor.json || true
prints toolchain json doctor.json 'j["results"][0]["subject"]'

cudacc run --for libsum.so --python json -- printenv LD_PRELOAD 2> log | grep libz.so
need patchelf
cudacc fix libsum.so -o libfixed.so 2> log
needs_library libfixed.so libz.so
cudacc fix libsum.so 2> log
exits_with 0 cudacc doctor libsum.so
test -e libsum.so.orig
shared_library lost 'int lost(void); int sum(void) { return lost(); }'
exits_with 1 cudacc fix liblost.so
