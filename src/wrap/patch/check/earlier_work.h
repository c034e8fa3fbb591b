// A build that is not clean reuses the products of an earlier one, whose repairs were not recorded. So its
// patch may be partial.
#pragma once

#include "wrap/patch/check/inquiry.h"

namespace cudacc {

// What the build took over, in a sentence each. `command` is what wrap ran.
Strings earlier_work_behind(const RecordedCalls& calls, std::list<Inquiry>& inquiries, const Project& project,
                            const Strings& command);

// The sentence for products that were up to date.
std::string not_compiled_by_build(const std::set<std::string>& products);

} // namespace cudacc
