// Most questions to the preprocessor concern the project's own lines, the macros, or the files that are read.
// gcc answers those from an outline (source/outline.h), which for a source with Thrust takes a quarter of the
// time of a full run. A smaller source gets the full run. Either then serves both the list of a source's
// headers and its proofs.
#pragma once

#include "repair/proof/preprocessing.h"

namespace cudacc {

// As `preprocess`, for a caller that does not read the text of installed headers: all but their macros may be
// missing, and so may the errors in that text.
const PreprocessorRun& own_text(const Compilation& compilation, const PreprocessorPass& pass,
                                const CompileContext& context);

// The files of all passes, the source first: also those past an #error, and up to a missing header. Nothing
// where the text's line markers cannot tell.
std::optional<Strings> files_in_text(const Compilation& compilation, const CompileContext& context);

// From that text if it can tell, and else from -M.
TranslationUnit read_unit(const Compilation& compilation, const CompileContext& context);

} // namespace cudacc
