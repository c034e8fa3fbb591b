#!/usr/bin/env bash
# Each setting of release 0.1 still has its effect, from a file, from a variable and from an option.
. "$(dirname "$0")/../common.bash"

unset CUDACC_GPUS CUDAHOSTCXX
mkdir tools below trusted
# Each leaves a trace.
for tool in nvcc g++; do
    write tools/$tool '#!/bin/sh' "touch '$PWD/ran-$tool'" "exec '$(command -v $tool)' \"\$@\""
    chmod +x tools/$tool
done
top=$PWD
shared_library trusted/magma 'int magma_answer(void) { return 0; }'
cd below
shared_library own 'int own(void) { return 0; }'
write trusting.c 'int magma_answer(void); int main(void) { return magma_answer(); }'
write own.c 'int own(void); int main(void) { return own(); }'
write unbridged.cpp 'int own(); int main() { return own(); }'
write empty.cu ''

# check_settings [OPTION...]
check_settings() {
    rm -f ../ran-* ../repairs.jsonl ../build.log
    cudacc "$@" --dry-run -arch=sm_20 -c empty.cu > log 2>&1
    shows sm_80 sm_90
    test -e ../ran-nvcc
    cudacc-c++ "$@" -c unbridged.cpp
    test -e ../ran-g++
    test ! -e "$XDG_CACHE_HOME"/cudacc/journal*
    refuses cudacc "$@" g++ unbridged.o -L. -lown
    said 'switched off'
    LIBRARY_PATH=$top/trusted LD_LIBRARY_PATH=$top/trusted is_untouched cudacc "$@" gcc trusting.c -o trusting
    needs_library trusting libmagma
    is_untouched cudacc "$@" gcc own.c -L. -lown -o own
    ./own
    grep -q '"name":"own-run-path"' ../repairs.jsonl
    grep -q 'run: .*own.c' ../build.log
}

cp "$project/tests/data/release-0.1/settings.toml" ../.cudacc.toml
check_settings
rm ../.cudacc.toml

settings=(mode=repair "nvcc=$top/tools/nvcc" "host-compiler=$top/tools/g++" trusted-libraries=magma 'gpus=sm_80,sm_90'
    journal=0 "report=$top/repairs.jsonl" "log=$top/build.log" enable=own-run-path disable=bridge)
check_settings "${settings[@]/#/--cudacc-}" --cudacc-quiet

for setting in "${settings[@]}" quiet=1; do
    export "CUDACC_$(tr a-z- A-Z_ <<< "${setting%%=*}")=${setting#*=}"
done
check_settings
