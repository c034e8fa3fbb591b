#include "repair/warp/accesses.h"

#include "repair/warp/inlining.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

constexpr int k_deepest_condition = 8;

bool is_runtime_function(const std::string& name) {
    return matches("@(vprintf|malloc|free|__assertfail|cuda*|__cuda*)", name);
}

std::optional<MemoryAccess::Kind> access_kind_of(const PtxInstruction& instruction) {
    if (is_one_of(instruction.opcode, "ld", "ldu"))
        return MemoryAccess::load;
    if (instruction.opcode == "st")
        return MemoryAccess::store;
    if (is_one_of(instruction.opcode, "atom", "red"))
        return MemoryAccess::atomic;
    if (instruction.opcode == "call" && !is_runtime_function(callee_of(instruction)))
        return MemoryAccess::foreign_code;
    return std::nullopt;
}

class AccessReader {
public:
    AccessReader(const PtxFunction& function, const ControlFlow& flow, RegisterValues& values)
        : m_body(function.body), m_flow(flow), m_values(values) {
        for (const PtxInstruction& instruction : m_body) {
            const bool tests_for_null = instruction.opcode == "setp" && instruction.word(2) == "0" &&
                                        (instruction.has("eq") || instruction.has("ne"));
            if (!tests_for_null)
                for (const std::string& source : instruction.sources())
                    m_used_registers.insert(source);
            if (instruction.opcode == "atom" && instruction.has("cas"))
                m_guesses.merge(m_values.ingredients_of(m_values.value_of(instruction.word(2))));
        }
    }

    std::optional<MemoryAccess> read(size_t position) {
        const PtxInstruction& instruction = m_body[position];
        const std::optional<MemoryAccess::Kind> kind = access_kind_of(instruction);
        const std::optional<BranchConditions>& conditions = m_flow.conditions_at(position);
        if (!kind || !conditions || is_private(instruction.space()))
            return std::nullopt;
        MemoryAccess access{.kind = *kind, .position = position, .instruction = &instruction};
        if (access.kind == MemoryAccess::foreign_code)
            return access;

        read_address(access);
        if (is_private(access.space) || is_guess(access))
            return std::nullopt;
        access.is_volatile = instruction.has("volatile") || instruction.has("cv");
        access.only_tests_pointer = access.kind == MemoryAccess::load && access.size == sizeof(int64_t) &&
                                    instruction.results().size() == 1 &&
                                    !m_used_registers.contains(instruction.word(0));
        if (access.kind == MemoryAccess::store && instruction.operands.size() > 1)
            for (const std::string& word : instruction.operands[1])
                access.values.push_back(m_values.value_of(word));

        access.first_warp = first_warp_at(access.address);
        access.conditions = *conditions;
        if (!instruction.guard.empty())
            access.conditions.emplace(instruction.guard, instruction.guard_value);
        for (const auto& [predicate, value] : access.conditions)
            learn(access, m_values.value_of(predicate), value, 0);
        return access;
    }

private:
    static bool is_private(MemorySpace space) {
        return is_one_of(space, MemorySpace::local, MemorySpace::constant);
    }

    // The loop around atomicCAS starts from whatever it has read, and tries again if that was stale.
    bool is_guess(const MemoryAccess& access) {
        if (access.kind != MemoryAccess::load || m_guesses.empty())
            return false;
        const auto is_this_load = [&](int id) {
            const Unknown& guess = m_values[id];
            return guess.kind == Unknown::load && m_values.resolved(guess.arguments[0]) == access.address &&
                   (guess.set_at.empty() || guess.set_at[0] == access.position);
        };
        const auto swaps_there_later = [&](const PtxInstruction& other) {
            return other.has("cas") && address_in(other, 1) == access.address &&
                   m_flow.leads_to(access.position, &other - m_body.data());
        };
        return std::ranges::any_of(m_guesses, is_this_load) && std::ranges::any_of(m_body, swaps_there_later);
    }

    Polynomial address_in(const PtxInstruction& instruction, size_t operand) {
        return m_values.value_of(instruction.word(operand)) +
               Polynomial::number(instruction.offset_in(operand));
    }

    void read_address(MemoryAccess& access) {
        const PtxInstruction& instruction = *access.instruction;
        const size_t operand = is_one_of(instruction.opcode, "st", "red") ? 0 : 1;
        access.address = address_in(instruction, operand);
        access.size = instruction.element_size();
        for (const int count : {2, 4, 8})
            if (instruction.has(fmt::format("v{}", count)))
                access.size *= count;
        for (const int id : m_values.ingredients_of(access.address)) {
            access.follows_ticket |= m_values[id].kind == Unknown::ticket;
            access.follows_data |= m_values[id].kind == Unknown::load && m_values[id].varies;
        }

        access.space = instruction.space();
        access.bases = m_values.bases_of(access.address);
        if (access.space == MemorySpace::shared)
            std::erase_if(access.bases,
                          [&](int id) { return m_values[id].points_to != MemorySpace::shared; });
        std::set<MemorySpace> spaces;
        bool is_anywhere = false;
        for (const int id : access.bases) {
            const Unknown& base = m_values[id];
            spaces.insert(base.points_to.value_or(MemorySpace::unknown));
            is_anywhere |= base.kind == Unknown::load && (base.varies || !base.set_at.empty());
        }
        if (access.space == MemorySpace::unknown && spaces.size() == 1)
            access.space = *spaces.begin();
        if (is_anywhere)
            access.bases.clear();
    }

    std::optional<FirstWarp> first_warp_at(const Polynomial& address) const {
        FirstWarp warp;
        warp.lanes.set();
        Polynomial known;
        for (const auto& [factors, coefficient] : address.terms) {
            const Polynomial term = Polynomial::term(factors, coefficient);
            const auto is_zero = [&](int id) { return m_values[id].lanes == LaneValues{}; };
            if (std::ranges::any_of(factors, is_zero))
                continue;
            if (m_values.lanes_of(term))
                known = known + term;
            else if (!m_values.varies(term))
                warp.base = warp.base + term;
            else
                return std::nullopt;
        }
        warp.offsets = m_values.lanes_of(known).value_or(LaneValues{});
        return warp;
    }

    void learn(MemoryAccess& access, const Polynomial& predicate, bool value, int depth) {
        const std::optional<LaneValues> lanes = m_values.lanes_of(predicate);
        if (lanes && access.first_warp)
            for (int lane = 0; lane < k_warp_size; lane++)
                if (((*lanes)[lane] != 0) != value)
                    access.first_warp->lanes.reset(lane);

        const std::optional<int> id = predicate.as_unknown();
        if (!id || depth > k_deepest_condition)
            return;
        const Unknown& test = m_values[*id];
        const bool negates = test.text == "not.pred";
        if (negates || (test.text == "and.pred" && value) || (test.text == "or.pred" && !value)) {
            for (const Polynomial& part : test.arguments)
                learn(access, part, value != negates, depth + 1);
        } else if (test.text == "xor.pred" && test.arguments.size() == 2) {
            if (test.arguments[1] == Polynomial())
                learn(access, test.arguments[0], value, depth + 1);
        } else if (test.arguments.size() == 2) {
            learn_comparison(access, test.text, m_values.resolved(test.arguments[0] - test.arguments[1]),
                             value);
        }
    }

    void learn_comparison(MemoryAccess& access, const std::string& comparison, const Polynomial& difference,
                          bool value) {
        // Whether it is known that the first comparison holds, or that its opposite does not.
        const auto is = [&](const std::string& holding, const std::string& opposite) {
            const std::string& wanted = value ? holding : opposite;
            return is_one_of(comparison, wanted, wanted + "u");
        };
        const Polynomial one = Polynomial::number(1);
        if (is("lt", "ge"))
            access.negatives.insert(difference);
        if (is("le", "gt"))
            access.negatives.insert(difference - one);
        if (is("gt", "le"))
            access.negatives.insert(Polynomial() - difference);
        if (is("ge", "lt"))
            access.negatives.insert(Polynomial() - difference - one);
        if (is("eq", "ne"))
            learn_zero(access, difference, 0);
        if (is("ne", "eq") && is_lowest_bit(difference + one))
            learn_zero(access, difference + one, 0);
    }

    bool is_lowest_bit(const Polynomial& value) const {
        const std::optional<int> id = value.as_unknown();
        return id && m_values[*id].text == "and" && is_in(Polynomial::number(1), m_values[*id].arguments);
    }

    // `x == 0 && y == 0` becomes `(x | y) == 0`.
    void learn_zero(MemoryAccess& access, const Polynomial& zero, int depth) {
        access.zeros.insert(zero);
        const std::optional<int> id = zero.as_unknown();
        if (id && m_values[*id].text == "or" && depth < k_deepest_condition)
            for (const Polynomial& part : m_values[*id].arguments)
                learn_zero(access, m_values.resolved(part), depth + 1);
    }

    const std::vector<PtxInstruction>& m_body;
    const ControlFlow& m_flow;
    RegisterValues& m_values;
    std::set<std::string> m_used_registers;
    std::set<int> m_guesses;
};

} // namespace

std::string MemoryAccess::atomic_operation() const {
    const Strings& modifiers = instruction->modifiers;
    if (modifiers.size() < 2)
        return "";
    const std::string& operation = modifiers[modifiers.size() - 2];
    if (is_one_of(operation, "add", "or") && is_one_of(instruction->word(2), "0", "0f00000000"))
        return "read";
    return operation;
}

std::vector<MemoryAccess> accesses_of(const PtxFunction& function, const ControlFlow& flow,
                                      RegisterValues& values) {
    std::vector<MemoryAccess> accesses;
    if (!function.is_kernel && !function.body.empty())
        accesses.push_back({.kind = MemoryAccess::foreign_code, .instruction = function.body.data()});
    AccessReader reader(function, flow, values);
    for (size_t position = 0; position < function.body.size(); position++)
        if (std::optional<MemoryAccess> access = reader.read(position))
            accesses.push_back(std::move(*access));
    return accesses;
}

} // namespace cudacc
