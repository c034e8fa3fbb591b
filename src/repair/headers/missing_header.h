// Explanations for an #include that fails, where no added folder is sure to be right.
#pragma once

#include "repair/compile_evidence.h"
#include "tables/headers.h"

namespace cudacc {

// The error about it, or null.
const Diagnostic* first_missing_header(const CompileEvidence& evidence);

// For a header that the project has, or would have with its submodules. Which of several copies is meant, and
// what else a new -I would hide, only the author knows.
Findings explain_header_of_project(const Diagnostic& error, const CompileEvidence& evidence);

// For one that the table knows, and the machine lacks.
Finding explain_header_of_package(const Diagnostic& error, const HeaderPackage& package,
                                  const CompileEvidence& evidence);

} // namespace cudacc
