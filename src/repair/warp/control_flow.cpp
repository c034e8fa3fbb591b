#include "repair/warp/control_flow.h"

namespace cudacc {
namespace {

bool leaves_block(const PtxInstruction& instruction) {
    return is_one_of(instruction.opcode, "bra", "brx", "ret", "exit", "trap");
}

} // namespace

ControlFlow::ControlFlow(const std::vector<PtxInstruction>& body, RegisterValues& values,
                         AtFences at_fences) {
    bool has_ended = true;
    for (size_t i = 0; i < body.size() && !is_too_large(); i++) {
        if (has_ended || body[i].opcode == "label")
            m_blocks.emplace_back();
        Block& block = m_blocks.back();
        block.last = i;
        const bool is_fence = at_fences == AtFences::stop && is_one_of(body[i].opcode, "membar", "fence");
        block.ends_in_barrier = body[i].guard.empty() && (body[i].is_barrier() || is_fence);
        has_ended = block.ends_in_barrier || leaves_block(body[i]);
        m_block_of.push_back(m_blocks.size() - 1);
    }
    if (m_blocks.empty() || is_too_large())
        return;

    connect(body);
    find_conditions();
    for (size_t i = 0; i < m_blocks.size(); i++)
        find_later_blocks(i);
    for (const Block& branch : m_blocks) {
        const std::string& guard = body[branch.last].guard;
        if (branch.edges.size() > 1 && (guard.empty() || values.varies(values.value_of(guard))))
            diverge_at(branch);
    }
}

// The threads of a warp may take different arms of this branch.
void ControlFlow::diverge_at(const Block& branch) {
    for (size_t i = 0; i < m_blocks.size(); i++)
        if (branch.later[i])
            m_blocks[i].beside |= branch.later;

    const auto blocks_of = [&](const Edge& arm) {
        return BlockSet(m_blocks[arm.target].later).set(arm.target);
    };
    for (const Edge& arm : branch.edges) {
        BlockSet others;
        for (const Edge& other : branch.edges)
            if (other.target != arm.target)
                others |= blocks_of(other);
        const BlockSet own = blocks_of(arm);
        for (size_t i = 0; i < m_blocks.size(); i++)
            if (own[i])
                m_blocks[i].after_other_arm |= others;
    }
}

void ControlFlow::connect(const std::vector<PtxInstruction>& body) {
    // Inline assembly may repeat a label.
    std::map<std::string, std::vector<size_t>> labelled;
    std::vector<size_t> all_labelled;
    for (size_t i = 0; i < body.size(); i++) {
        if (body[i].opcode == "label") {
            labelled[body[i].word(0)].push_back(m_block_of[i]);
            all_labelled.push_back(m_block_of[i]);
        }
    }
    for (size_t i = 0; i < m_blocks.size(); i++) {
        const PtxInstruction& last = body[m_blocks[i].last];
        const bool is_conditional = leaves_block(last) && !last.guard.empty();
        const auto add_edge = [&](size_t target, bool guard_value) {
            Edge& edge = m_blocks[i].edges.emplace_back(Edge{target});
            if (is_conditional)
                edge.condition = {last.guard, guard_value};
        };
        if (last.opcode == "bra")
            for (const size_t target : labelled[last.word(0)])
                add_edge(target, last.guard_value);
        if (last.opcode == "brx")
            for (const size_t target : all_labelled)
                add_edge(target, last.guard_value);
        if ((is_conditional || !leaves_block(last)) && i + 1 < m_blocks.size())
            add_edge(i + 1, !last.guard_value);
    }
}

void ControlFlow::find_conditions() {
    m_blocks[0].conditions.emplace();
    std::set<size_t> waiting{0};
    while (!waiting.empty()) {
        const Block& block = m_blocks[*waiting.begin()];
        waiting.erase(waiting.begin());
        for (const Edge& edge : block.edges) {
            BranchConditions arriving = block.conditions.value_or(BranchConditions{});
            if (edge.condition)
                arriving.insert(*edge.condition);
            std::optional<BranchConditions>& known = m_blocks[edge.target].conditions;
            const auto is_lost = [&](const BranchCondition& held) { return !arriving.contains(held); };
            if (!known)
                known = arriving;
            else if (std::erase_if(*known, is_lost) == 0)
                continue;
            waiting.insert(edge.target);
        }
    }
}

void ControlFlow::find_later_blocks(size_t start) {
    BlockSet& later = m_blocks[start].later;
    std::vector<size_t> waiting{start};
    while (!waiting.empty()) {
        const Block& block = m_blocks[waiting.back()];
        waiting.pop_back();
        if (block.ends_in_barrier)
            continue;
        for (const Edge& edge : block.edges) {
            if (!later[edge.target])
                waiting.push_back(edge.target);
            later.set(edge.target);
        }
    }
}

bool ControlFlow::leads_to(size_t first, size_t second) const {
    return (are_in_one_block(first, second) && first < second) ||
           m_blocks[m_block_of[first]].later[m_block_of[second]];
}

bool ControlFlow::may_overtake(size_t first, size_t second) const {
    return leads_to(first, second) && m_blocks[m_block_of[first]].after_other_arm[m_block_of[second]];
}

bool ControlFlow::are_unordered(size_t first, size_t second) const {
    return leads_to(first, second) || leads_to(second, first) ||
           m_blocks[m_block_of[first]].beside[m_block_of[second]];
}

} // namespace cudacc
