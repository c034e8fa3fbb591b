#!/usr/bin/env bash
# gcc's #pragma once skips an equal copy of a header only if their times are equal too.
. "$(dirname "$0")/parts.bash"

write first/step.h '#pragma once' '+ 1'
cp first/step.h second/step.h
write second/value.h 'enum { VALUE = 0' '#include "../first/step.h"' '#include "step.h"' '};'
touch -d 2020-01-01 first/step.h second/step.h
build_gives 1
touch second/step.h
build_gives 2
