// A build that is not clean stands on the work of an earlier one, whose repairs nobody has recorded. A patch
// from it cannot be called whole.
#pragma once

#include "wrap/patch/edit_search.h"

namespace cudacc {

// What the build took over, in a sentence each. `command` is what wrap ran.
Strings earlier_work_behind(const RecordedCalls& calls, std::list<Inquiry>& inquiries, const Project& project,
                            const Strings& command);

} // namespace cudacc
