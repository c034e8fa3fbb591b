# shellcheck shell=bash disable=SC2034
# Gives a test a scratch folder, a clean environment and its assertions. A failing command fails the test.
#   TEST_BUILD  the build folder (default: build)
#   TEST_HOST   the C++ compiler to use as the host (default: g++)
set -Eeuo pipefail
trap 'echo "FAILED at ${BASH_SOURCE[0]}:$LINENO: $BASH_COMMAND"; [ ! -e log ] || cat log' ERR

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$(cd "${TEST_BUILD:-$project/build}" && pwd)
scratch=$(mktemp -d)
trap 'cd /; rm -rf "$scratch"' EXIT
mkdir "$scratch/work" "$scratch/tmp"
cd "$scratch/work"
cp "$project"/tests/e2e/fixtures/* .

has_gpu() { [ -e /dev/nvidiactl ]; }
is_conda_host() { [[ $host == *-conda-* ]]; }
is_clang_host() { [[ ${host##*/} == *clang* ]]; }
# A development machine could supply what a test leaves out.
unset "${!CUDACC_@}" "${!NVCC_@}" LIBRARY_PATH LD_PRELOAD CUDACXX CUDAHOSTCXX CC CXX MAKEFLAGS MAKELEVEL \
    CFLAGS CXXFLAGS CPPFLAGS LDFLAGS LANGUAGE CTEST_INTERACTIVE_DEBUG_MODE
has_gpu || unset LD_LIBRARY_PATH
export PATH=$build/bin:$PATH TMPDIR=$scratch/tmp LC_ALL=C.UTF-8
export XDG_CONFIG_HOME=$scratch/config XDG_CACHE_HOME=$scratch/cache XDG_DATA_HOME=$scratch/data

# The same commands on every machine. The GPU tests unset it.
export CUDACC_GPUS=none

host=${TEST_HOST:-g++}
[ "$host" = g++ ] || export CUDAHOSTCXX=$host
# The plain tools, with that host.
plain_nvcc() { nvcc -Wno-deprecated-gpu-targets -ccbin "$host" "$@"; }

cuda_include=$(realpath "$(nvcc --dryrun -c x.cu 2>&1 | sed -n 's/^#$ INCLUDES="-I\([^"]*\)".*/\1/p')")
cuda_lib=$(realpath "$(nvcc --dryrun -c x.cu 2>&1 | sed -n 's/^#$ LIBRARIES=.*"-L\([^"]*\)".*/\1/p')")
cuda_major=$(nvcc --version | sed -n 's/.*release \([0-9]*\).*/\1/p')
cudart=(-L"$cuda_lib" -lcudart "-Wl,-rpath,$cuda_lib")
# shellcheck disable=SC2016
origin='-Wl,-rpath,$ORIGIN'

skip() {
    echo "skipped: $*"
    exit 77
}
need() { for program; do command -v "$program" > /dev/null || skip "$program is not installed"; done; }
need_gpu() {
    has_gpu || skip 'there is no GPU'
    unset CUDACC_GPUS
}
need_cuda_13() { ((cuda_major >= 13)) || skip 'this changed with CUDA 13'; }
need_library() {
    for name; do "$host" -shared -nostdlib "-l:$name" -o "$scratch/probe.so" 2> /dev/null || skip "$name is not installed"; done
}
need_header() { "$host" -E -I"$cuda_include" -x c++ - <<< "#include <$1>" > /dev/null 2>&1 || skip "$1 is not installed"; }
need_default_cxx17() { (($("$host" -E -P -x c++ - <<< __cplusplus | tr -d L) >= 201703)) || skip "$host compiles C++14 by default"; }
need_one_toolkit() {
    local other=/usr/local/include/nv/target
    [ ! -e $other ] || cmp -s $other "$cuda_include/nv/target" || skip "another toolkit's headers are on the default path"
}
need_nvidia_layout() { [ -e "$(dirname "$(command -v nvcc)")/../lib64/libcudart.so" ] || skip "the plain tool does not know conda's layout"; }
need_namespaces() { unshare -rm true 2> /dev/null || skip 'mount namespaces are not available'; }

# `! command` would not stop the test.
not() {
    if [[ $1 == said || $1 == shows ]] && (($# != 2)); then
        echo "FAILED at ${BASH_SOURCE[1]}:${BASH_LINENO[0]}: 'not $1' takes one text, since it would pass if any one were absent" >&2
        exit 1
    fi
    if "$@"; then return 1; fi
}
write() { printf '%s\n' "${@:2}" > "$1"; }

# These run a command, and keep its output in the file `log`.
mends() { "$@" > log 2>&1 && grep -q '^cudacc: ' log; }
refuses() { not "$@" > log 2>&1 && grep -q '^cudacc: ' log; }
is_untouched() { "$@" > log 2>&1 && not grep -q 'cudacc: ' log; }
fails_plainly() { not "$@" > log 2>&1 && not grep -q 'cudacc: ' log; }
exits_with() {
    local status=0
    "${@:2}" > log 2>&1 || status=$?
    [ "$status" = "$1" ]
}

ours() { grep '^cudacc: ' log || true; }
said() { for text; do grep -qF -- "$text" <<< "$(ours)" || return 1; done; }
shows() { for text; do grep -qF -- "$text" log || return 1; done; }
prints() {
    local output
    output=$("${@:2}")
    [ "$output" = "$1" ] || { echo "expected '$1', got '$output'" && return 1; }
}
# Prints a Python expression over `j`, the JSON in a file, or `lines`, each line of it as JSON.
json() { python3 -c "import json, sys; j = json.load(open(sys.argv[1])); print($2)" "$1"; }
json_lines() { python3 -c "import json, sys; lines = list(map(json.loads, open(sys.argv[1]))); print($2)" "$1"; }

needs_library() { grep -q "NEEDED.*\[$2" <<< "$(readelf -d "$1")"; }
run_path() { readelf -d "$1" | sed -n 's/.*(R\(UN\)\?PATH).*\[\(.*\)\]/\2/p'; }
# Whether the linked image has the kernel of caller.cu as machine code for that architecture.
has_device_code_for() {
    objcopy -O binary -j .nv_fatbin "$1" image
    python3 - "${2#sm_}" << 'PYTHON'
import struct, sys
image, at, found = open("image", "rb").read(), 16, False
while at < 16 + struct.unpack_from("<Q", image, 8)[0]:
    kind, header, size, architecture = struct.unpack_from("<HxxIQ12xI", image, at)
    found |= (kind, architecture) == (2, int(sys.argv[1])) and b".text._Z4stepPi" in image[at : at + header + size]
    at += header + size
sys.exit(not found)
PYTHON
}
# Supplies libcuda.so.1: the driver where there is one, else the toolkit's stub.
with_driver() {
    mkdir -p "$scratch/driver"
    has_gpu || ln -sf "$cuda_lib/stubs/libcuda.so" "$scratch/driver/libcuda.so.1"
    LD_LIBRARY_PATH=$scratch/driver${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} "$@"
}
# shared_library NAME CODE [FLAG...] makes libNAME.so from a line of C.
shared_library() { gcc -shared -fPIC -o "$(dirname "$1")/lib$(basename "$1").so" -x c - -x none "${@:3}" <<< "$2"; }
# The linkers that are installed, as -fuse-ld takes them.
linkers() {
    local name names=(bfd gold lld mold)
    # conda's gcc passes -disable-new-dtags, which gold does not know.
    if is_conda_host; then names=(bfd lld mold); fi
    for name in "${names[@]}"; do
        if command -v "ld.$name" > /dev/null; then echo "$name"; fi
    done
}

# follow_recipes SECTION runs each `sh` block of that section of docs/build-systems.md in a copy of
# recipes/SECTION, and then the program that it built.
follow_recipes() {
    awk -v title="## $1" '/^## / { inside = $0 == title } /^```$/ { file = "" } file { print > file }
        inside && /^```sh$/ { file = "recipe" ++count }' "$project/docs/build-systems.md"
    local recipe
    for recipe in recipe[0-9]; do
        cp -r "$project/tests/e2e/recipes/$1" "in-$recipe"
        cp jit.cpp triple.cu "in-$recipe"
        (cd "in-$recipe" && PREFIX=$build sh -e "../$recipe") > log 2>&1
        prints NVRTC_SUCCESS sh -c "cd in-$recipe && { ./app || build/app; } 2> /dev/null"
    done
}
