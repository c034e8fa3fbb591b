// glibc's headers may put another function behind a name, as the feature macros say. Under -std=c99, a
// declared `signal` is `__sysv_signal`, whose handler serves only once; an undeclared one is `signal` itself.
// So a header or a macro that only declares a function can change the program, without changing a token.
#pragma once

#include "repair/compile_evidence.h"

namespace cudacc {

// The first name of the source that would reach a function with another meaning, if it had these options too.
std::optional<std::string> function_changed_by(const Strings& options, const TranslationUnit& unit,
                                               const CompileContext& context);

} // namespace cudacc
