#!/usr/bin/env bash
# A removed call from C gets its header at the link.
. "$(dirname "$0")/../common.bash"

# C compiles the call without a declaration, so only the link shows it.
write table.cu 'texture<float, 1> table;'
write unbind.c 'int main(int argc, char** argv) { return argc > 1 && cudaUnbindTexture(0); }'
cudacc -c table.cu 2> log
if cudacc -w -c unbind.c 2> log; then
    # From gcc 14 and clang 16 on, the call is an error, and the compile has been repaired.
    if said texture-references; then
        cudacc unbind.o table.o -o app 2> log
    else
        mends cudacc unbind.o table.o -o app
    fi
    ./app
fi
