#pragma once

#include "repair/compile_evidence.h"

namespace cudacc {

// For a source whose standard a repair has raised: the edits that keep its calls from the later library's
// functions, or a refusal.
Findings keep_calls_under_later_standard(const CompileEvidence& evidence);

} // namespace cudacc
