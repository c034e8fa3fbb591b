# shellcheck shell=bash
# Shared by the scripts: installs what is missing on Debian or Ubuntu, and builds.
set -euo pipefail
project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=${TOOLS_FOLDER:-$project/.tools}
cd "$project" || exit

# shellcheck disable=SC2034
{
    build_packages=(g++ cmake ninja-build llvm-dev libboost-dev libboost-filesystem-dev libcli11-dev libfmt-dev libtomlplusplus-dev
        nlohmann-json3-dev zlib1g-dev libzstd-dev liblz4-dev libminizip-dev libncurses-dev patchelf pkg-config
        ca-certificates curl bzip2)
    test_packages=(catch2 python3 python3-dev python3-setuptools python3-pip python3-wheel python3-venv unzip make git file procps dpkg-dev
        man-db zsh clang lld mold libomp-dev gfortran g++-11 g++-aarch64-linux-gnu qemu-user default-jdk-headless
        freeglut3-dev libglu1-mesa-dev libpng-dev libblas-dev libopenmpi-dev libcob4-dev meson autoconf automake libtool
        ccache sccache distcc scons bear golang-go libc6-i386 libopencv-imgproc-dev)
}

# A package that this release does not have is left out; the tests that need it say so.
install_packages() {
    local package missing=() available=() as_root=()
    for package; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2> /dev/null)" = installed ] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    for package in "${missing[@]}"; do
        if apt-cache show "$package" 2> /dev/null | grep '^Version' > /dev/null; then available+=("$package"); fi
    done
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${available[@]}" > /dev/null
}

find_micromamba() {
    PATH=$PATH:$tools/bin
    command -v micromamba > /dev/null && return
    mkdir -p "$tools"
    curl -fsSL "https://micro.mamba.pm/api/micromamba/linux-$(uname -m | sed s/x86_64/64/)/latest" | tar -xj -C "$tools" bin/micromamba
}

# from_conda NAME PACKAGE... makes $tools/NAME, once.
from_conda() {
    [ -e "$tools/$1/complete" ] && return
    find_micromamba
    rm -rf "${tools:?}/$1"
    micromamba create -y -q -p "$tools/$1" --override-channels -c conda-forge "${@:2}" >&2 ||
        { echo "conda-forge cannot supply ${*:2}" >&2 && exit 1; }
    touch "$tools/$1/complete"
}

# conda_toolkit VERSION makes $tools/cuda-VERSION.
conda_toolkit() {
    from_conda "cuda-$1" cuda-nvcc cuda-cudart-dev cuda-nvrtc cuda-cccl "cuda-version=$1"
    # The tests need only this link of NVRTC's development package.
    local library
    for library in "$tools/cuda-$1"/targets/*/lib/libnvrtc.so.??; do
        ln -sf "$(basename "$library")" "${library%.*}"
    done
}

# Prints the newest release of nvcc on conda-forge, such as 13.2. The package cuda-version runs ahead of it.
newest_conda_toolkit() {
    find_micromamba
    micromamba search --json --override-channels -c conda-forge cuda-nvcc |
        python3 -c 'import json, sys; print(*(p["version"] for p in json.load(sys.stdin)["result"]["pkgs"]), sep="\n")' |
        sort -V | tail -1 | cut -d . -f 1,2
}

# from_pip NAME REQUIREMENT... makes the virtual environment $tools/NAME, once.
from_pip() {
    [ -e "$tools/$1/complete" ] && return
    rm -rf "${tools:?}/$1"
    python3 -m venv "$tools/$1"
    "$tools/$1/bin/pip" install -q --disable-pip-version-check "${@:2}" >&2 ||
        { echo "PyPI cannot supply ${*:2}" >&2 && exit 1; }
    touch "$tools/$1/complete"
}

install_wheel_tools() {
    from_pip wheel-tools scikit-build-core wheel auditwheel
}

# pip_torch VERSION REQUIREMENT... makes the virtual environment $tools/torch-VERSION, once. It takes 5 GB.
# uv needs seconds for that, and pip minutes.
pip_torch() {
    local environment=$tools/torch-$1 uv=$tools/python-tools/bin/uv
    [ -e "$environment/complete" ] && return
    rm -rf "$environment"
    python3 -m venv "$environment"
    # Like pip, it is to trust the system's certificates.
    SSL_CERT_FILE=${SSL_CERT_FILE:-/etc/ssl/certs/ca-certificates.crt} \
        "$uv" pip install -q --no-cache --python "$environment/bin/python" "torch==$1.*" \
        ninja setuptools wheel "${@:2}" >&2 || { echo "PyPI cannot supply torch $1" >&2 && exit 1; }
    # It takes 1 GB, and only torch.compile needs it.
    "$uv" pip uninstall -q --python "$environment/bin/python" triton >&2
    touch "$environment/complete"
}

# conda_compiler NAME makes $tools/NAME, for gcc-15, clang-21 and their kin.
conda_compiler() {
    case $1 in
        gcc-*) from_conda "$1" "gcc=${1#*-}" "gxx=${1#*-}" ;;
        clang-*) from_conda "$1" "clang=${1#*-}" "clangxx=${1#*-}" ;;
    esac
}

# What the tests in the folders environments, new-compilers, packages and torch use.
install_environments() {
    conda_compiler gcc-15
    conda_compiler gcc-16
    conda_toolkit 12.9
    from_conda glibc-2.28 sysroot_linux-64=2.28 gxx=15 make=4.4 bash coreutils zlib
    from_conda python python=3.12 pip setuptools wheel
    from_pip wheels-13 'cuda-toolkit[nvcc,cudart,crt,nvvm,cccl,curand]==13.0.*'
    from_pip wheels-12 nvidia-{cuda-nvcc,cuda-runtime,cuda-cccl,curand}-cu12
    from_pip wheels-mixed nvidia-cuda-{nvcc,crt,runtime}'==13.0.*' 'nvidia-nvvm==13.1.*'
    from_pip python-tools ipykernel uv
    install_wheel_tools
    pip_torch 2.16 numpy
    pip_torch 2.4 'numpy<2'
}

find_nvcc() {
    PATH=$PATH:${CUDA_HOME:-/usr/local/cuda}/bin
    command -v nvcc > /dev/null && return
    echo 'There is no nvcc here: taking one from conda-forge.' >&2
    conda_toolkit 13.0
    PATH=$PATH:$tools/cuda-13.0/bin
}

# build FOLDER [CMAKE_OPTION...]
build() {
    local generator=(-G Ninja)
    [ ! -e "$1/CMakeCache.txt" ] || generator=()
    cmake -S . -B "$1" "${generator[@]}" "${@:2}" > /dev/null
    cmake --build "$1" -j "$(nproc)"
}

# run_tests FOLDER [CTEST_OPTION...]
run_tests() {
    (cd "$1" && ctest --output-on-failure -j "$(nproc)" "${@:2}")
}
