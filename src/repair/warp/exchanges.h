// Finds the memory through which the threads of a warp may pass values with no barrier between. Such code is
// right only while they run in lockstep.
#pragma once

#include "repair/warp/ptx.h"

namespace cudacc {

// From the weakest to the strongest.
enum class Certainty {
    // Only an odd launch brings the two together, such as one that passes a buffer twice. And the kernel is
    // written for many warps, between which the same two would race on any GPU.
    remote,
    possible,          // the same in a kernel that may be meant for one warp
    unclear_in_global, // the addresses cannot be told apart, as in most kernels that update a graph or a
                       // table
    unclear_in_shared,
    evident, // two threads are known to meet, or the author has made the memory volatile
};

struct Exchange {
    Certainty certainty = Certainty::evident;
    // The lines of a write and of the other access, each with those of its callers.
    std::vector<PtxLine> write = {};
    std::vector<PtxLine> other = {};
    // The kernel, or the function that is looked at by itself.
    std::string function = {};
    bool is_in_shared_memory = false;
    // A load may follow a store, and the compiler need not keep them in that order.
    bool passes_plain_value = false;
    // A store and a load that meet, and that the optimiser has reason to reorder, merge or drop.
    bool is_open_to_optimiser = false;
    // The load comes first, but the store does not wait for its value. ptxas may then swap them.
    bool store_may_overtake = false;
    // The very next instruction loads what the store has written.
    bool is_read_back_at_once = false;
    // Both accesses are one store, which threads run with different values. It is no exchange as it stands,
    // but may be all that the optimiser has left of one.
    bool is_lone_store = false;

    bool takes_odd_launch() const { return certainty <= Certainty::possible; }
};

struct ExchangeSearch {
    // Whether a file of the module belongs to a library that needs no lockstep.
    std::function<bool(int file)> is_trusted = [](int) { return false; };
    // A fence orders the accesses of one thread, but does not wait for the others.
    bool stops_at_fences = false;
    bool finds_lone_stores = false;
    // For a function with no other exchange, the strongest that is `possible` or `remote`.
    bool allows_for_odd_launches = false;
};

std::vector<Exchange> find_exchanges(const PtxModule& module, const ExchangeSearch& search = {});

// Whether it has an evident exchange, or a shuffle or a vote without a mask.
bool evidently_needs_lockstep(const PtxModule& module);

} // namespace cudacc
