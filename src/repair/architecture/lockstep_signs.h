// Signs in a source's own text that a kernel counts on lockstep. They only choose the sources whose PTX is
// worth a trial compile, which takes a minute with PyTorch's headers.
#pragma once

#include "source/source_file.h"

namespace cudacc {

// The files have shared memory, and one with device code has a volatile variable, or steps of a reduction or
// a scan with no barrier between them. It errs towards yes.
bool has_sign_of_lockstep(const std::vector<SourceFile>& files);

// A kernel assigns to an array that it also gives another subscript, as in `cells[x] -= cells[pivot]`. This
// is a guess, and rules nothing out.
bool updates_array_from_itself(const SourceFile& file);

} // namespace cudacc
