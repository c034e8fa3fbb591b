// A compile that fails is a run like any other, and recalling it saves the rebuild most of a compile. But
// to be remembered it must be traced, and a sound build is to run as it would without us. So a compile is
// traced only where one with the same compiler, options and folder has lately needed a repair.
#pragma once

#include "settings/settings.h"
#include "toolchain/invocation.h"

namespace cudacc {

void note_need_of_repair(const Invocation& typed, const Settings& settings);
bool has_needed_repair_lately(const Invocation& typed, const Settings& settings);

} // namespace cudacc
