// The loads, stores and atomics of a PTX function that other threads could see, with what is known of the
// address and of the threads that get there.
#pragma once

#include "repair/warp/control_flow.h"
#include "repair/warp/register_values.h"

namespace cudacc {

// Where the threads of a block's first warp access memory: at base + offsets[lane].
struct FirstWarp {
    Polynomial base = {};
    LaneValues offsets = {};
    // Those that no known condition keeps away.
    std::bitset<k_warp_size> lanes = {};
};

struct MemoryAccess {
    enum Kind : uint8_t {
        load,
        store,
        atomic,
        foreign_code, // a call that cannot be followed, or the caller of a function
    };

    Kind kind = load;
    size_t position = 0;
    const PtxInstruction* instruction = nullptr;
    MemorySpace space = MemorySpace::unknown;
    bool is_volatile = false;
    Polynomial address = {};
    int64_t size = 1;
    // What it may lie in. If there is none, anything.
    std::set<int> bases = {};
    // What a store writes.
    std::vector<Polynomial> values = {};

    BranchConditions conditions = {};
    // What follows from the conditions.
    std::set<Polynomial> zeros = {};
    std::set<Polynomial> negatives = {};
    std::optional<FirstWarp> first_warp = {};

    // The address comes from counting with an atomic, as a slot of a queue does.
    bool follows_ticket = false;
    // The address comes from what each thread has loaded.
    bool follows_data = false;
    // A loaded pointer that is only compared with null.
    bool only_tests_pointer = false;

    bool writes() const { return kind != load; }
    // Such as "add" or "cas"; "read" if it adds 0.
    std::string atomic_operation() const;
};

// Without the loads that only give atomicCAS its first guess.
std::vector<MemoryAccess> accesses_of(const PtxFunction& function, const ControlFlow& flow,
                                      RegisterValues& values);

} // namespace cudacc
