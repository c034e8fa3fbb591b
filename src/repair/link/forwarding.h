// The ways to make one name reach another's definition. None touches a register or the stack, so
// every argument, result and exception passes as if the call were direct.
#pragma once

#include "repair/link/evidence.h"

namespace cudacc {

struct Forward {
    std::string from;
    std::string to;
};

// Only such names go into an assembler file or a linker expression, where others could be code.
bool is_plain_identifier(std::string_view name);

// Both names get one address. The definition must be linked into the output.
void add_alias(Plan& plan, const Forward& forward);

// A jump for each. It reaches into a shared library, but has an address of its own.
bool can_write_jumps(const LinkEvidence& evidence);
void add_jumps(Plan& plan, const LinkEvidence& evidence, const std::vector<Forward>& forwards);

// Links a copy of the caller in which the names are changed: one address, also in a shared library.
bool can_rename_in(const LinkEvidence& evidence, const Binary& caller);
void add_renamed_copy(Plan& plan, const LinkEvidence& evidence, const Binary& caller,
                      const std::vector<Forward>& forwards);

} // namespace cudacc
