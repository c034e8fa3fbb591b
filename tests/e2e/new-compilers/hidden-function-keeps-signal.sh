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

# Nor must a header: undeclared, these were the handler that stays and GNU's getopt.
program 'static void caught(int number) {}' 'int main(void) { signal(2, caught); raise(2); raise(2); puts("stays"); }'
runs_as stays -std=c99
program 'int main(void) { char* words[] = {"app", "file", "-v", 0}; printf("%d", getopt(3, words, "v")); }'
runs_as 118 -D_POSIX_C_SOURCE=200809L

# Another symbol for the same function calls for nothing.
program 'int main(void) { printf("%d", open("/", 0) > 0); }'
runs_as 1 -D_FILE_OFFSET_BITS=64
not said _SOURCE
