// A reader of PTX, the compiler's assembly language for GPUs. It knows the syntax, and of the instructions
// only which ones have a result.
#pragma once

#include "util/text.h"

#include <cstdint>
#include <map>
#include <optional>

namespace cudacc {

enum class MemorySpace : uint8_t { unknown, global, shared, local, constant };

struct PtxLine {
    int file = 0;
    int line = 0;
};

// Its words without punctuation: %r1 and 4 for [%r1+4], the members of {%f1, %f2}.
using PtxOperand = Strings;

struct PtxInstruction {
    // Of ld.shared.u32, ld. A label is the instruction "label", with its name as the operand.
    std::string opcode;
    Strings modifiers = {};
    std::vector<PtxOperand> operands = {};
    // The predicate after the @, and the value that it must have.
    std::string guard = {};
    bool guard_value = true;
    // With -lineinfo: its own line, and then those of the calls that were inlined.
    std::vector<PtxLine> lines = {};

    bool has(std::string_view modifier) const { return is_in(modifier, modifiers); }
    bool is_barrier() const { return is_one_of(opcode, "bar", "barrier") && !has("arrive"); }
    // "" if there is none.
    std::string word(size_t operand, size_t index = 0) const;
    // The 4 of [%r1+4].
    int64_t offset_in(size_t operand) const;
    // The registers that it sets, and the words that it reads.
    Strings results() const;
    Strings sources() const;
    MemorySpace space() const;
    // Of its last type, in bytes.
    int element_size() const;
};

struct PtxFunction {
    std::string name;
    bool is_kernel = false;
    // Other sources can call it.
    bool is_visible = false;
    Strings results = {};
    Strings parameters = {};
    // A name that an inner scope declares ends in # and the number of that scope.
    std::vector<PtxInstruction> body = {};
};

struct PtxVariable {
    MemorySpace space = MemorySpace::unknown;
    bool is_extern = false;
};

struct PtxModule {
    // Those with a body.
    std::map<std::string, PtxFunction> functions;
    std::map<std::string, PtxVariable> variables;
    std::map<int, std::string> files;
};

// Any bytes are accepted.
PtxModule read_ptx(std::string_view text);

std::optional<int64_t> ptx_integer(std::string_view word);

} // namespace cudacc
