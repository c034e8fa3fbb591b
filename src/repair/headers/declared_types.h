// A library's later release may only declare a class where an earlier one defined it: since OpenEXR 3,
// <ImfOutputFile.h> has `class Header;` alone. The definition is in a header beside the one that declares
// it. A class has one definition, so a header that completes it is the one that was meant.
#pragma once

#include "repair/headers/hidden_includes.h"

namespace cudacc {

// Those installed headers that remove an error about an incomplete type.
std::vector<LostName> find_defining_headers(const TranslationUnit& unit,
                                            const std::vector<Diagnostic>& errors,
                                            const CompileEvidence& evidence);

// -include would put the header ahead of the project's macros, which may configure its library. Says which
// one may, as a sentence.
std::optional<std::string> macro_read_by(const std::string& header, const TranslationUnit& unit,
                                         const CompileContext& context);

} // namespace cudacc
