// The ways to make one name reach another's definition. None touches a register or the stack, so
// every argument, result and exception passes as if the call were direct.
#pragma once

#include "repair/explain/similar_names.h"
#include "repair/link_evidence.h"

namespace cudacc {

struct Forward {
    std::string from;
    std::string to;
};

struct Bridge {
    const Need* need;
    Definition target;
    bool needs_one_address;
};

// Only such names go into an assembler file or a linker expression, where others could be code.
bool is_plain_identifier(std::string_view name);

// The host compiler of this link, which knows its target.
Strings host_compiler_command(const LinkModel& link);

// Both names get one address. The definitions must be linked into the output.
void add_aliases(Plan& plan, const LinkModel& link, const std::vector<Forward>& forwards);

// A jump for each. It reaches into a shared library, but has an address of its own.
bool can_write_jumps(const LinkModel& link);
void add_jumps(Plan& plan, const LinkModel& link, const std::vector<Forward>& forwards,
               GeneratedFiles& files);

// Each bridge takes the simplest way that serves it.
bool can_build(const LinkModel& link, const Bridge& bridge);
Plan plan_bridges(const LinkEvidence& evidence, const std::vector<Bridge>& bridges);

} // namespace cudacc
