// Whether a caller and a definition pass values alike.
#pragma once

#include "binary/debug_info.h"
#include "util/text.h"

namespace cudacc {

// Ordered: the verdict on a whole is the worst of its parts'.
enum class Agreement { same, unknown, different };

Agreement compare(const TypeShape& first, const TypeShape& second);

// What the parameters of a demangled name tell. The result type is not among it.
TypeShape shape_of_parameters(const Words& parameters);

bool is_address(const std::string& type);

// Whether any two C++ compilers pass this type alike. A class by value, a pointer to a member and
// a type of the standard library depend on the compiler.
bool is_passed_alike_everywhere(const std::string& type);

} // namespace cudacc
