// A compile that stops early, at an option or an #error, hides the faults behind it, and each would cost
// another compile. The preprocessor and the tokens show many of them for much less.
#pragma once

#include "repair/compile_evidence.h"

namespace cudacc {

// Errors that compiling the unit is sure to give. It leaves out any in doubt.
std::vector<Diagnostic> foresee_errors(const TranslationUnit& unit, const CompileContext& context);

} // namespace cudacc
