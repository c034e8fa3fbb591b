// What a compile has lately been like. A hint chooses the cheaper way to a result, and never changes it.
#pragma once

#include "settings/settings.h"
#include "toolchain/invocation.h"

namespace cudacc {

enum class Hint {
    // A compile with this compiler, options and folder has failed in its source, and got a repair. Only such
    // compiles are traced, so that a failure can be recalled: a sound build is to run as it would without us.
    needs_repair,
    // This source was compiled before its review, and then had to be compiled again.
    fails_late_review,
};

// Only a command with one source has hints.
void leave_hint(Hint hint, const Invocation& typed, const Settings& settings);
bool has_hint(Hint hint, const Invocation& typed, const Settings& settings);

} // namespace cudacc
