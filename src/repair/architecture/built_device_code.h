// nvcc's default puts the PTX of a source's kernels into its object. That shows them where the source is gone
// or unknown, and elsewhere spares a trial compile.
#pragma once

#include "binary/binaries.h"
#include "repair/warp/exchanges.h"
#include "source/source_file.h"

namespace cudacc {

// The strongest exchange of an object that has code for that architecture alone, and not in lockstep. Kernels
// that were written for later GPUs do not count.
std::optional<Exchange> strongest_exchange_in(const Binary& object, int architecture);

// For an object or a program whose one CUDA source embeds_telling_ptx: whether a trial would find nothing.
bool rules_out_exchanges(const Binary& file, const std::vector<SourceFile>& own_files);

} // namespace cudacc
