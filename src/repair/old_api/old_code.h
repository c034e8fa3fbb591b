// What the repairs of old code share.
#pragma once

#include "finding/finding.h"
#include "source/diagnostics.h"

namespace cudacc {

// Whether a source needed something back that CUDA has removed or changed, or named a compiler that is gone.
// The samples' headers do not count, since new programs use some of them too.
bool shows_old_code(const Findings& repairs);

bool may_replace_vanished_compiler(Topic topic);

// Whether the error says that one of these names is unknown, as CUDA's and not as an everyday word:
// `texture` counts only where a template or a type is expected.
bool names_removed(const Diagnostic& error, const Strings& wildcards, const std::string& owner);

// Whether one of the usual folders near the working folder has that header. It must then not be replaced.
bool project_may_hold(const std::string& header, System& system);

// Under -rdc a function is compiled without knowing its callers.
constexpr const char* k_relocatable_lockstep_assumption =
    "a warp need not come together again after a call into another function: with -rdc, not even Pascal's "
    "scheduling ensures that";

} // namespace cudacc
