// Old sources include headers that the toolkit no longer has, and often use nothing of them. The repair
// supplies compatibility headers, but the owner would rather lose the line than gain a folder of headers and
// a flag.
#pragma once

#include "wrap/patch/project.h"
#include "wrap/record.h"

namespace cudacc {

// Turns the repairs that supply such a folder into edits that delete the #include lines, or write
// <cuda_runtime.h> in their place. It does so only if the compiler shows for each source that nothing
// changes: if one source needs the folder, the patch brings it anyway.
void drop_dead_includes(RecordedCalls& calls, const Project& project);

} // namespace cudacc
