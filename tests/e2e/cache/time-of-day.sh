#!/usr/bin/env bash
# A source that holds the time is compiled each time, also if it pastes the macro's name together.
. "$(dirname "$0")/parts.bash"

write second/value.h '#define PASTE(a, b) a##b' '#define VALUE (int)sizeof PASTE(__TI, ME__)'
build_gives 9
build_gives 9
was_compiled
