#!/usr/bin/env bash
# A Makefile goes on without a compiler, by a dash on an earlier line or in a file whose name it computes.
. "$(dirname "$0")/../common.bash"
need make

write fast.c 'int main(void) { return 0; }'
# stays_optional and is_supplied tell whether the Makefile gets the compiler that it names.
stays_optional() { is_untouched cudacc wrap -- make && test ! -e fast; }
is_supplied() { mends cudacc wrap -- make "$@" && rm fast; }
compile=$'\t/opt/absent/bin/gcc-1.4 fast.c -o fast'

write Makefile .ONESHELL: all: $'\t-echo trying' "$compile"
stays_optional
write Makefile .ONESHELL: clean: $'\t-rm fast' all: $'\techo building' "$compile"
is_supplied all

mkdir plugin
# shellcheck disable=SC2016
write Makefile 'PARTS = plugin' 'include $(addsuffix /module.mk,$(PARTS))' '-include $(DEPS)'
write plugin/module.mk all: "${compile/$'\t'/$'\t'-}"
stays_optional
write plugin/module.mk all: "$compile"
is_supplied
