#include "repair/warp/spinning.h"

#include "repair/warp/accesses.h"
#include "repair/warp/inlining.h"

namespace cudacc {
namespace {

// A lock is taken by an exchange, or by a swap with a fixed value. A swap with the last value is no wait.
bool polls(const MemoryAccess& access, RegisterValues& values) {
    if (access.kind != MemoryAccess::atomic)
        return access.kind == MemoryAccess::load && access.is_volatile;
    const std::string operation = access.atomic_operation();
    return is_one_of(operation, "exch", "read") ||
           (operation == "cas" && !values.varies(values.value_of(access.instruction->word(2))));
}

bool is_repeated_at_one_address(const MemoryAccess& access, const ControlFlow& flow, RegisterValues& values) {
    const auto is_in_loop = [&](size_t position) {
        return flow.leads_to(access.position, position) && flow.leads_to(position, access.position);
    };
    const auto moves_it = [&](size_t change) {
        return flow.are_in_one_block(change, access.position) && is_in_loop(change);
    };
    const auto is_moved = [&](int id) { return std::ranges::any_of(values.changes_of(id), moves_it); };
    return is_in_loop(access.position) && std::ranges::none_of(access.address.unknowns(), is_moved);
}

// A branch below the position leads back above it, with no store between the branch and its label.
bool is_in_loop_without_store(size_t position, const std::vector<PtxInstruction>& body) {
    std::set<std::string> labels_above;
    for (size_t i = position; i-- > 0 && body[i].opcode != "st";)
        if (body[i].opcode == "label")
            labels_above.insert(body[i].word(0));
    for (size_t i = position; i < body.size() && body[i].opcode != "st"; i++)
        if (body[i].opcode == "bra" && labels_above.contains(body[i].word(0)))
            return true;
    return false;
}

bool may_spin(const PtxFunction& function, const PtxModule& module) {
    RegisterValues values(function, module);
    const ControlFlow flow(function.body, values, AtFences::go_on);
    if (flow.is_too_large())
        return false;
    return std::ranges::any_of(accesses_of(function, flow, values), [&](const MemoryAccess& access) {
        const bool is_one_thread = access.first_warp && access.first_warp->lanes.count() == 1;
        return !is_one_thread && polls(access, values) && is_repeated_at_one_address(access, flow, values) &&
               is_in_loop_without_store(access.position, function.body);
    });
}

} // namespace

bool may_spin_within_warp(const PtxModule& module) {
    return std::ranges::any_of(module.functions, [&](const auto& function) {
        return may_spin(with_calls_inlined(function.second, module), module);
    });
}

} // namespace cudacc
