#!/usr/bin/env bash
# Each topic of release 0.1 has its help, each repair its switch, and each file that its manual names is in lib/cudacc.
. "$(dirname "$0")/../common.bash"

topics_of_kind() { awk -v kind="$1" '!/^#/ && $2 ~ kind { print $1 }' "$project/tests/data/release-0.1/topics.tsv"; }
mapfile -t topics < <(topics_of_kind .)
((${#topics[@]} > 80))
cudacc help "${topics[@]}" > log
exits_with 2 cudacc help no-such-topic

{ echo '[repairs]' && topics_of_kind '^(on|off)$' | sed 's/$/ = false/'; } > .cudacc.toml
write root.c 'double cbrt(double); int main(int argc, char** argv) { return cbrt(argc) - 1; }'
refuses cudacc gcc root.c
said 'switched off'
CUDACC_ENABLE=$(topics_of_kind '^(on|off)$' | paste -sd ,) mends cudacc gcc root.c

cd "$build/lib/cudacc"
ls libcudacc-wrap.so toolchain.cmake native.ini \
    compat/{texture_references,legacy_cusparse,old_cub,old_cub_iterators,old_thrust,device_properties}.h \
    compat/{context,memory_hints,graph_calls,proc_address,batch_copies}.h \
    compat/{removed_intrinsics,own_atomic_add,own_shuffles}.h \
    compat/removed/{cuda_texture_types,sm_11_atomic_functions}.h \
    compat/sdk/cutil{,_inline,_inline_runtime,_inline_drvapi,_gl_error,_gl_inline,_math}.h > /dev/null
for program in query-driver make-device-fields lockstep/nvcc-lockstep; do test -x $program; done
