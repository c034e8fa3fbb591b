// Asks the compiler what an edit does to a source. The compiler is shown edited copies, and its objects go to
// a scratch folder, so nothing is written in the project.
#pragma once

#include "toolchain/compilation.h"
#include "wrap/record.h"

namespace cudacc {

// With the file named by its real path, so that the edits of two calls compare.
TextEdit as_text_edit(const ReplaceSpan& span, const RecordedCall& call, System& system);

// As the call compiled the source in the end.
Compilation repaired_compilation(const RecordedCall& call, const std::string& source, System& system);

enum class EditEffect {
    none,    // the preprocessor gives the same tokens, or else the compiler gives the same code
    changes, // other code, or an error
    unknown, // the source does not compile without the edit either
};

EditEffect effect_of_edit(const Compilation& before, const Compilation& after, System& system);

} // namespace cudacc
