// The edits that let CMake 4 read a project which asks for older policies than it has.
#pragma once

#include "buildfile/old_policies.h"
#include "finding/finding.h"

namespace cudacc {

// CMake 4 refuses a project that asks for the policies of an earlier version than this.
constexpr const char* k_oldest_cmake_policies = "3.5";
// Links programs with -rdynamic, as CMake did unasked before 3.4.
constexpr const char* k_cmake_exports_variable = "CMAKE_ENABLE_EXPORTS";

// Turns each VERSION 2.8 into VERSION 2.8...3.5, which an old CMake still reads as 2.8.
SourceEdits raising_cmake_policies(System& system, const Strings& files, const OldPolicies& old);
// The variables that those edits make needless.
Strings variables_replaced_by_policy_edits(const SourceEdits& edits);

} // namespace cudacc
