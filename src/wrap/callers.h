// The programs between wrap and a call, as /proc shows them, and the build files that each reads.
#pragma once

#include "util/ancestors.h"
#include "util/process.h"
#include "wrap/record.h"

namespace cudacc {

bool is_make(const Ancestor& process);
bool is_script_shell(const Ancestor& process);

// The parent first. Nothing if wrap is not among this process's ancestors.
std::optional<std::vector<Ancestor>> callers_up_to_wrap();

// The folder and the Makefiles of a make.
Caller as_make(const Ancestor& process);
// Those that read files which a patch could edit, the nearest first.
std::vector<Caller> callers_with_build_files();

// Notes what it takes to ask that process's program again.
void add_invocation(Caller& caller, const Ancestor& process);
// The caller's own environment, without what wrap has added.
EnvironmentChanges environment_of(const Caller& caller);
// The options that choose the files and what they mean, then the assignments; and the goals.
std::pair<Strings, Strings> arguments_and_goals_of(const Caller& make);

} // namespace cudacc
