// Whether make goes on if one of its commands fails: under -i, after a recipe's leading dash, in $(shell
// ...), or on the way to a file of `-include`. The Makefile is only searched, and this errs towards yes.
#pragma once

#include "util/ancestors.h"

namespace cudacc {

bool make_may_go_on(const Ancestor& process, const Ancestor& child);

// For the text of a Makefile, and a recipe that may be this command.
bool makefile_may_go_on(const std::string& makefile, const std::string& command,
                        const std::string& folder = ".");

} // namespace cudacc
