# shellcheck shell=bash
# A root folder whose only C library is a real glibc 2.28, with conda-forge's bash, make and gcc, and our toolkit.
. "$(dirname "${BASH_SOURCE[0]}")/../common.bash"

old=${TOOLS_FOLDER:-$project/.tools}/glibc-2.28
[ -e "$old/complete" ] || skip "$old is not installed"
old=$(realpath "$old")
need_namespaces
needs_library "$build/bin/cudacc" libc.so && skip 'this cudacc is linked dynamically'
toolkit=$(realpath "$(nvcc --dryrun -c x.cu 2>&1 | sed -n 's/^#$ _HERE_=//p')/..")
[[ $toolkit != /usr && $toolkit != /usr/lib/* ]] || skip "Debian's toolkit needs Debian's glibc"
unset CUDAHOSTCXX LD_LIBRARY_PATH

root=$scratch/root
mkdir -p "$root"/{bin,etc,tmp,usr}
sysroot=$old/x86_64-conda-linux-gnu/sysroot
ln -s "$sysroot/lib64" "$root/lib64"
ln -s "$old/lib" "$root/usr/lib64"
ln -s "$old/bin/bash" "$root/bin/sh"

# on_old_system COMMAND... runs it in that root, in the same working folder.
on_old_system() {
    # shellcheck disable=SC2016
    unshare -rm bash -ec '
        for folder in /dev /proc "${@:2:5}"; do
            mkdir -p "$1$folder"
            mount --rbind "$folder" "$1$folder"
        done
        exec "$(PATH=$PATH:/usr/sbin command -v chroot)" "$1" "$2/bin/env" -C "$PWD" PATH="$4/bin:$2/bin:$3/bin" "${@:7}"
    ' bash "$root" "$old" "$toolkit" "$build" "$scratch/work" "$TMPDIR" "$@"
}
