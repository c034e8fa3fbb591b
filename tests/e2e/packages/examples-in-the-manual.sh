#!/usr/bin/env bash
# Each command of a `console` block prints exactly the lines that follow it. tests/console_examples.py has the rules.
# torch/readme-example.sh runs the block that needs PyTorch.
. "$(dirname "$0")/../common.bash"

need_cuda_13
need patchelf
unset CUDAHOSTCXX
# As after NVIDIA's installer, the loader finds the toolkit's libraries, so no example gets a run path.
export LD_LIBRARY_PATH=$cuda_lib
cp "$project"/examples/{Makefile,saxpy.cu} .

# The toolkit's folder of stubs is the one path that may differ: it is read as that of NVIDIA's installer. The working
# folder and the temporary one are not matched at all, so an example that prints either fails.
check_examples() {
    python3 "$project/tests/console_examples.py" "$project"/*.md "$project"/docs/*.md "$@" \
        --path '/\S+/stubs\b' /usr/local/cuda/lib64/stubs
}
check_examples
./saxpy | grep -F 'y[255] = 510'

if ! has_gpu && not grep -qF libcuda.so.1 <<< "$(/sbin/ldconfig -p)"; then
    check_examples --machine no-driver
fi
