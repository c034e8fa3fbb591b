// A trial compile for missing returns costs half of the real one, and most functions plainly have none: they
// end in a return, in an if and an else that both do, or in such a try or switch. Anything else is left to
// the compiler, so this errs towards yes.
#pragma once

#include "repair/age/function_bodies.h"

namespace cudacc {

bool may_reach_end(const FunctionBody& body, Code code);

} // namespace cudacc
