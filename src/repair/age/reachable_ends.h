// A trial compile for missing returns costs half of the real one, and most functions plainly have none: they
// end in a return, in an if and an else that both do, or in such a try or switch. Anything else is left to
// the compiler, so this errs towards yes.
#pragma once

#include "repair/age/function_bodies.h"

namespace cudacc {

// The opening braces at whose end a value may be missing. Tokens cannot recognise every function, so a brace
// is among them unless it is plainly none, owes no value, or ends in a return.
std::vector<size_t> blocks_that_may_lack_return(const std::vector<FunctionBody>& bodies, Code code);

} // namespace cudacc
