#!/usr/bin/env bash
# A header counts that was looked for and not found. No list of dependencies has it.
. "$(dirname "$0")/parts.bash"

write second/value.h '#if __has_include("more.h")' '#define VALUE 2' '#else' '#define VALUE 1' '#endif'
build_gives 1
touch first/more.h
build_gives 2
write first/value.h '#define VALUE 3'
build_gives 3
