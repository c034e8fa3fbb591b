#!/usr/bin/env bash
# The check of the manual's examples fails for each way in which an example can be wrong.
. "$(dirname "$0")/../common.bash"

check_example() {
    write page.md '```console' "$@" '```'
    python3 "$project/tests/console_examples.py" page.md > log
}
check_example '$ seq 11 13' 11 12 13
check_example '$ seq 11 13' ... 13
not check_example '$ seq 11 13' 11 13
shows page.md:2 +12
not check_example '$ seq 11 13' 11 13 12
not check_example '$ seq 11 13' 1 12 13
not check_example '$ seq 11 13' ... 12
not check_example '$ seq 11 13' 11 12 ... 13
not check_example '$ echo "11 "' 11
not check_example '$ printf 11' 11

check_example '$ exit 3' '$ echo $?' 3
not check_example '$ exit 3'
shows 'exits with 3'
not check_example '$ exit 3' '$ echo $?' 2

# No example is left out in silence.
for fence in '```console trch' '```sh'; do
    write page.md '```console' '$ true' '```' "$fence" '$ false' '```'
    exits_with 1 python3 "$project/tests/console_examples.py" page.md
    shows 'no test runs'
done
