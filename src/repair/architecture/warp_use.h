// Whether a source may count on the threads of a warp running in lockstep, as they did before sm_70. The
// answer comes from its PTX.
#pragma once

#include "repair/compile_evidence.h"
#include "repair/warp/exchanges.h"

namespace cudacc {

// One thread stores a value and another loads it, with neither volatile nor a fence. Compilers for sm_1x left
// such accesses as they were written. Today's keep the values in registers, so lockstep is not enough.
struct PlainExchange {
    Place store;
    Place load;
    bool is_in_shared_memory = false;
    // The load is meant to see the value from before the store.
    bool load_comes_first = false;

    bool operator==(const PlainExchange&) const = default;
};

struct WarpUse {
    // The strongest sign: a call of a warp function without a mask, or an exchange through memory.
    std::optional<Place> sign_of_lockstep = {};
    Certainty certainty = Certainty::evident;
    std::vector<PlainExchange> plain_exchanges = {};
    // So nothing is known yet. The question comes up again with the repair of those.
    bool has_errors = false;
    // The PTX could not be had, for another reason than an error in the source.
    bool is_guess = false;
    // The optimiser may have dropped a plain exchange, and the unoptimised PTX that would show it could not
    // be had.
    bool may_have_lost_accesses = false;

    bool needs_more_than_lockstep() const { return !plain_exchanges.empty() || may_have_lost_accesses; }
};

WarpUse warp_use_of(const Compilation& repaired, const CompileContext& context);

// Whether the source was written for GPUs that schedule each thread by itself: it names a call or has an
// instruction that came with them, or its threads wait for each other in a loop.
bool is_written_for_later_gpus(const Compilation& compilation, const CompileContext& context);

// For a finding.
std::string reason_for_lockstep(const std::string& place);
std::string reason_for_plain_exchange(const PlainExchange& exchange);

// The fix that gives Pascal's scheduling where nvcc no longer takes compute_60. Nothing for a toolkit that it
// has not been tested with.
std::optional<ReplaceCompiler> lockstep_launcher(const CompileContext& context);

// Lockstep lowers __CUDA_ARCH__.
bool has_same_text_in_lockstep(const Compilation& compilation, const ReplaceCompiler& launcher,
                               const CompileContext& context);

// That, and it compiles behind the launcher.
bool can_have_lockstep(const Compilation& compilation, const CompileContext& context);

} // namespace cudacc
