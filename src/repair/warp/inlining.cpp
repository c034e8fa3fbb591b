#include "repair/warp/inlining.h"

namespace cudacc {
namespace {

constexpr size_t k_longest_inlined_body = 50'000;
constexpr size_t k_deepest_call = 24;

// call (results), callee, (arguments), prototype. The results, which are declared in the call's scope, may be
// missing.
size_t callee_position(const PtxInstruction& call) {
    return contains(call.word(0), "#") ? 1 : 0;
}

// One copy of a function's body.
struct InlinedCopy {
    // Its registers, labels and parameters, by their names in the function.
    std::map<std::string, std::string> names = {};
    // Where `ret` goes. Empty for the outermost function.
    std::string end_label = {};
    std::vector<PtxLine> callers = {};

    void rename(std::string& word) const {
        if (names.contains(word))
            word = names.at(word);
    }
};

class PtxInliner {
public:
    PtxInliner(const PtxFunction& outermost, const PtxModule& module)
        : m_outermost(outermost), m_module(module) {}

    std::vector<PtxInstruction> body() {
        add_body(m_outermost, {});
        return std::move(m_body);
    }

private:
    void add_body(const PtxFunction& function, const InlinedCopy& copy) {
        m_stack.push_back(function.name);
        for (PtxInstruction instruction : function.body) {
            copy.rename(instruction.guard);
            for (PtxOperand& operand : instruction.operands)
                for (std::string& word : operand)
                    copy.rename(word);
            append(instruction.lines, copy.callers);
            if (instruction.opcode == "ret" && !copy.end_label.empty()) {
                instruction.opcode = "bra";
                instruction.operands = {{copy.end_label}};
            }
            if (!add_as_moves(instruction) && !add_callee(instruction))
                m_body.push_back(std::move(instruction));
        }
        m_stack.pop_back();
    }

    // Each piece of a call's argument or result becomes a register.
    bool add_as_moves(const PtxInstruction& access) {
        if (!is_one_of(access.opcode, "ld", "st") || !access.has("param") || access.operands.size() != 2)
            return false;
        const size_t address = access.opcode == "ld" ? 1 : 0;
        if (!contains(access.word(address), "#"))
            return false;
        auto offset = static_cast<uint64_t>(access.offset_in(address));
        for (const std::string& value : access.operands[1 - address]) {
            PtxInstruction move{.opcode = "mov", .operands = {{value}, {value}}};
            move.operands[address] = {fmt::format("{}+{}", access.word(address), offset)};
            m_body.push_back(std::move(move));
            offset += access.element_size();
        }
        return true;
    }

    bool add_callee(const PtxInstruction& call) {
        if (call.opcode != "call" || !call.guard.empty() || !m_module.functions.contains(callee_of(call)))
            return false;
        const PtxFunction& callee = m_module.functions.at(callee_of(call));
        if (is_in(callee.name, m_stack) || m_stack.size() > k_deepest_call ||
            m_body.size() > k_longest_inlined_body)
            return false;

        const std::string suffix = fmt::format("@{}", m_copy_count++);
        InlinedCopy copy{.end_label = "end" + suffix, .callers = call.lines};
        for (const PtxInstruction& instruction : callee.body) {
            for (const std::string& result : instruction.results())
                copy.names[result] = result + suffix;
            for (const std::string& word : instruction.sources())
                if (instruction.opcode == "label" || contains(word, "#"))
                    copy.names[word] = word + suffix;
        }
        for (size_t i = 0; i < callee.results.size(); i++)
            copy.names[callee.results[i]] = call.word(0, i);
        for (size_t i = 0; i < callee.parameters.size(); i++)
            copy.names[callee.parameters[i]] = call.word(callee_position(call) + 1, i);
        add_body(callee, copy);
        m_body.push_back({.opcode = "label", .operands = {{copy.end_label}}});
        return true;
    }

    const PtxFunction& m_outermost;
    const PtxModule& m_module;
    std::vector<PtxInstruction> m_body;
    Strings m_stack;
    int m_copy_count = 0;
};

} // namespace

PtxFunction with_calls_inlined(const PtxFunction& function, const PtxModule& module) {
    PtxFunction whole = function;
    whole.body = PtxInliner(function, module).body();
    return whole;
}

std::string callee_of(const PtxInstruction& call) {
    return call.word(callee_position(call));
}

} // namespace cudacc
