#!/usr/bin/env bash
# doctor meets the faults of the machine as a build would.
. "$(dirname "$0")/../common.bash"
. "$project/tests/e2e/toolchain/kits.bash"

[ "$host $(uname -m)" = "g++ x86_64" ] || skip "this needs the system's gcc for x86"
# The old nvcc is otherwise sound.
old_nvcc old
CUDACC_GPUS=sm_89 PATH=$PWD/old:$PATH exits_with 1 cudacc doctor
shows 'sm_89 needs CUDA 11.8'
not shows broken-toolchain

mkdir linked
ln -s "$real_kit/bin/nvcc" linked
old_assembler linked
other_headers cuda-12.6
rm -r cuda-12.6/crt
CPATH=$PWD/cuda-12.6:$cuda_include PATH=$PWD/linked:$PATH exits_with 1 cudacc doctor
shows "through the link $PWD/linked/nvcc" "put $(realpath "$real_kit/bin") on PATH" 'does not know vdpbf16ps' 'CPATH gives g++ the headers of CUDA 12.6'

copy_kit kit
rm kit/nvvm/bin/cicc
PATH=$PWD/kit/bin:$PATH exits_with 1 cudacc doctor
shows 'lacks nvvm'

copy_kit debian
script debian/bin/gcc 'echo "ERROR: No supported gcc/g++ host compiler found" >&2' 'exit 1'
script bin/nvcc "exec '$PWD/debian/bin/nvcc' \"\$@\""
PATH=$PWD/bin:$PATH exits_with 1 cudacc doctor
shows 'nvcc cannot run the default host compiler' -ccbin

[ ! -e /usr/bin/nvcc ] || skip 'nvcc cannot be taken from PATH'
CUDA_HOME=$real_kit PATH=$build/bin:/usr/bin:/bin exits_with 1 cudacc doctor
shows 'nvcc is not on PATH'
