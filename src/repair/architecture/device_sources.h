// What the text of a CUDA source says of its device code, before any of it is compiled. These answers only
// choose where the PTX comes from, or whether there is any. Each errs towards a trial compile.
#pragma once

#include "repair/compile_evidence.h"

namespace cudacc {

// The toolkit's template libraries synchronise their warps. Other installed ones may be old.
bool is_of_modern_library(const std::string& path, const CompileContext& context);

// No, if all kernels are Thrust's.
bool may_have_own_device_code(const Compilation& compilation, const CompileContext& context);

// Lockstep lowers __CUDA_ARCH__, and declares the calls without a mask.
bool may_change_in_lockstep(const Compilation& compilation, const CompileContext& context);

// Whether the compile puts PTX into its object, in which any exchange would show. That PTX has no lines, and
// the optimiser may have removed all traces of shared memory from it.
bool embeds_telling_ptx(const Compilation& compilation, const CompileContext& context);

bool is_device_debug_option(const std::string& option);
bool uses_device_lto(const CommandLine& command);

} // namespace cudacc
