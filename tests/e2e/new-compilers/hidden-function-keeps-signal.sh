#!/usr/bin/env bash
# The macro that declares a hidden function must not give another call a new meaning.
. "$(dirname "$0")/compilers.bash"

use_c_compiler

# Under -std=c99 a handler serves once, and under _DEFAULT_SOURCE it stays.
program '#include <signal.h>' '#include <string.h>' 'static void caught(int number) {}' \
    'int main(void) { signal(SIGINT, caught); raise(SIGINT);' \
    'puts(strdup(signal(SIGINT, SIG_IGN) == SIG_DFL ? "once" : "stays")); }'
runs_as once -std=c99

# POSIX's getopt stops at the first operand, and GNU's goes on.
program '#include <unistd.h>' 'int main(void) { char *text, *words[] = {"app", "file", "-v", 0};' \
    'asprintf(&text, "%d", getopt(3, words, "v")); puts(text); }'
refuses cudacc "$cc" -D_POSIX_C_SOURCE=200809L main.c -o app
runs_as 118
