// The control-flow graph of a PTX function, cut at its barriers. Instructions are named by their index.
#pragma once

#include "repair/warp/register_values.h"

#include <bitset>
#include <set>

namespace cudacc {

// A predicate, and the value that it has on every path to some instruction.
using BranchCondition = std::pair<std::string, bool>;
using BranchConditions = std::set<BranchCondition>;

// Whether a fence counts as a barrier.
enum class AtFences { go_on, stop };

class ControlFlow {
public:
    ControlFlow(const std::vector<PtxInstruction>& body, RegisterValues& values, AtFences at_fences);

    // Then nothing else may be asked.
    bool is_too_large() const { return m_blocks.size() > k_most_blocks; }

    // Whether a path without a barrier leads from one to the other.
    bool leads_to(size_t first, size_t second) const;
    // Whether two threads can run them with no barrier between: one after the other, or in the arms of a
    // branch.
    bool are_unordered(size_t first, size_t second) const;
    // Whether a branch can let one thread run the second while another is still on its way to the first.
    bool may_overtake(size_t first, size_t second) const;
    bool are_in_one_block(size_t first, size_t second) const {
        return m_block_of[first] == m_block_of[second];
    }
    // Nothing if no path leads there.
    const std::optional<BranchConditions>& conditions_at(size_t instruction) const {
        return m_blocks[m_block_of[instruction]].conditions;
    }

private:
    static constexpr size_t k_most_blocks = 4096;
    using BlockSet = std::bitset<k_most_blocks>;

    struct Edge {
        size_t target = 0;
        std::optional<BranchCondition> condition = {};
    };

    struct Block {
        size_t last = 0;
        bool ends_in_barrier = false;
        std::vector<Edge> edges = {};
        std::optional<BranchConditions> conditions = {};
        // Those that can follow it before a barrier, and those that other threads can be in meanwhile.
        BlockSet later = {};
        BlockSet beside = {};
        // Those that a thread can reach which has taken another arm of a branch.
        BlockSet after_other_arm = {};
    };

    void connect(const std::vector<PtxInstruction>& body);
    void find_conditions();
    void find_later_blocks(size_t start);
    void diverge_at(const Block& branch);

    std::vector<Block> m_blocks;
    std::vector<size_t> m_block_of;
};

} // namespace cudacc
