// clang's debug information has no variable that is only declared, and no such function unless optimised code
// calls it and it is no builtin. But it has the type of a pointer to either. So a trial adds such a pointer
// to the source, and DebugInfo takes its target for the declaration of that symbol.
#pragma once

#include <string_view>

namespace cudacc {

// The pointer's name is this, and then the symbol.
inline constexpr std::string_view k_declaration_probe = "cudacc_declaration_of_";

} // namespace cudacc
