// Asking age_passes() about a source that has been compiled already, as the compile loop asks them about one
// that it is going to compile.
#pragma once

#include "link/model.h"
#include "repair/compile_evidence.h"

namespace cudacc {

// Unlike a repair that answers an error, one of these can be done without: if the user has switched it off,
// the source is compiled as it is written.
Findings without_switched_off(Findings findings, const Settings& settings);

// Repairs of the compile phase, refusals and warnings. Their edits name files as seen from our own folder.
Findings review_compiled_source(const Compilation& compilation, const LinkModel& link);

// Whether under that later standard, the library's functions would take calls from the project's.
bool loses_calls_to_library(const Compilation& compilation, const Fixes& raising, const LinkModel& link);

// The first of these functions whose result the source may look at. One that cannot be read may look at any.
std::optional<std::string> first_used_result(const Strings& functions, const Compilation& compilation,
                                             const LinkModel& link);

} // namespace cudacc
