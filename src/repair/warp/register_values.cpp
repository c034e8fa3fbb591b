#include "repair/warp/register_values.h"

#include "util/pattern.h"

#include <bit>
#include <numeric>

namespace cudacc {
namespace {

constexpr size_t k_deepest_solving = 64;
// A mask this wide only cuts a value to 32 bits or so, which no index exceeds.
constexpr int64_t k_least_harmless_mask = 1 << 28;

bool is_same_in_whole_warp(const std::string& special_register) {
    return matches("%@(ntid.?|ctaid.?|nctaid.?|warpid|nwarpid|smid|nsmid|gridid|*_smem_size)",
                   special_register);
}

bool is_float_literal(std::string_view word) {
    return word.starts_with("0f") || word.starts_with("0d");
}

bool works_on_floats(const PtxInstruction& instruction) {
    return std::ranges::any_of(instruction.modifiers, [](const std::string& modifier) {
        return is_one_of(modifier, "f16", "f16x2", "bf16", "f32", "f64");
    });
}

// Its result depends on other threads, or on memory.
bool has_hidden_input(const PtxInstruction& instruction) {
    return is_one_of(instruction.opcode, "atom", "shfl", "match", "activemask", "suld", "addc", "subc",
                     "madc");
}

bool takes_ticket(const PtxInstruction& instruction) {
    return instruction.opcode == "atom" && (instruction.has("add") || instruction.has("inc")) &&
           !works_on_floats(instruction) && instruction.word(2) != "0";
}

// lt, and ltu where a negative number counts as a large one.
std::string comparison_of(const PtxInstruction& setp) {
    if (works_on_floats(setp) || setp.modifiers.size() != 2)
        return "setp." + join(setp.modifiers, ".");
    if (setp.modifiers[1].starts_with('u') && !is_one_of(setp.modifiers[0], "eq", "ne"))
        return setp.modifiers[0] + "u";
    return setp.modifiers[0];
}

template <class Number>
std::optional<int64_t> compare_numbers(std::string_view comparison, Number left, Number right) {
    if (comparison == "eq")
        return left == right;
    if (comparison == "ne")
        return left != right;
    if (comparison == "lt")
        return left < right;
    if (comparison == "le")
        return left <= right;
    if (comparison == "gt")
        return left > right;
    if (comparison == "ge")
        return left >= right;
    return std::nullopt;
}

// Nothing where the width of the type would matter.
std::optional<int64_t> compute_operation(std::string_view text, const std::vector<int64_t>& arguments) {
    if (text == "not.pred" && arguments.size() == 1)
        return !arguments[0];
    if (text == "selp" && arguments.size() == 3)
        return arguments[2] ? arguments[0] : arguments[1];
    if (arguments.size() != 2)
        return std::nullopt;
    const int64_t left = arguments[0];
    const int64_t right = arguments[1];
    if (text.starts_with("and"))
        return left & right;
    if (text.starts_with("or"))
        return left | right;
    if (text.starts_with("xor"))
        return left ^ right;
    if (text.ends_with('u'))
        return compare_numbers<uint64_t>(text.substr(0, text.size() - 1), left, right);
    if (left >= 0 && right >= 0) {
        if (text == "shr" && right < 64)
            return left >> right;
        if (text == "div" && right > 0)
            return left / right;
        if (text == "rem" && right > 0)
            return left % right;
        if (text == "min")
            return std::min(left, right);
        if (text == "max")
            return std::max(left, right);
    }
    return compare_numbers(text, left, right);
}

Polynomial shifted_right(Polynomial value, int64_t bits) {
    for (auto& [factors, coefficient] : value.terms)
        coefficient >>= bits;
    return value;
}

// What the optimiser writes for sums, for exact divisions and for conversions.
std::optional<Polynomial> as_disguised_arithmetic(const std::string& opcode, const Polynomial& value,
                                                  int64_t number) {
    if (number <= 0 || number >= int64_t{1} << 60)
        return std::nullopt;
    const auto bits = static_cast<uint64_t>(number);
    const auto has_low_zeros = [&](int count) {
        return value.is_multiple_of(Polynomial::number(int64_t{1} << count));
    };
    if (opcode == "or" && has_low_zeros(std::bit_width(bits)))
        return value + Polynomial::number(number);
    if (opcode == "shr" && number < 60 && has_low_zeros(static_cast<int>(number)))
        return shifted_right(value, number);
    const int zeros = std::countr_zero(bits);
    if (opcode == "and" && number >= k_least_harmless_mask && std::has_single_bit((bits >> zeros) + 1) &&
        has_low_zeros(zeros))
        return value;
    return std::nullopt;
}

} // namespace

RegisterValues::RegisterValues(const PtxFunction& function, const PtxModule& module)
    : m_function(function), m_module(module) {
    const std::vector<PtxInstruction>& body = function.body;
    // A register that is read above the place where it is set counts as joined too.
    std::set<std::string> seen;
    for (const PtxInstruction& instruction : body) {
        for (const std::string& source : instruction.sources())
            seen.insert(source);
        for (const std::string& result : instruction.results())
            if (!seen.insert(result).second && !m_joined.contains(result))
                m_joined[result] = add({.kind = Unknown::joined});
    }
    for (size_t position = 0; position < body.size(); position++) {
        const Strings results = body[position].results();
        for (size_t i = 0; i < results.size(); i++) {
            const Polynomial value = result_of(position, i);
            if (m_joined.contains(results[i])) {
                Unknown& joined = m_unknowns[m_joined.at(results[i])];
                joined.arguments.push_back(value);
                joined.set_at.push_back(position);
            } else {
                m_registers[results[i]] = value;
            }
        }
    }
    spread_variation();
}

int RegisterValues::add(Unknown unknown) {
    m_unknowns.push_back(std::move(unknown));
    return static_cast<int>(m_unknowns.size()) - 1;
}

int RegisterValues::add_name(const std::string& word) {
    Unknown unknown{.text = word, .varies = true};
    if (m_module.variables.contains(word)) {
        const PtxVariable& variable = m_module.variables.at(word);
        // They all start at the same address.
        if (variable.is_extern && variable.space == MemorySpace::shared)
            unknown.text = "extern __shared__";
        unknown.points_to = variable.space;
        unknown.varies = variable.space == MemorySpace::local;
    }
    if (const std::optional<int> known = named(unknown.text))
        return *known;

    if (is_in(word, m_function.parameters))
        unknown.varies = !m_function.is_kernel;
    if (is_same_in_whole_warp(word) || is_float_literal(word))
        unknown.varies = false;
    if (is_one_of(word, "%tid.x", "%tid.y", "%tid.z", "%laneid")) {
        LaneValues lanes{};
        if (is_one_of(word, "%tid.x", "%laneid"))
            std::iota(lanes.begin(), lanes.end(), 0);
        unknown.lanes = lanes;
    }
    return m_numbers[{unknown.text, {}}] = add(unknown);
}

int RegisterValues::add_operation(const std::string& text, const std::vector<Polynomial>& arguments) {
    const auto known = m_numbers.find({text, arguments});
    if (known != m_numbers.end())
        return known->second;
    const int id = add({.kind = Unknown::operation, .text = text, .arguments = arguments});
    m_numbers[{text, arguments}] = id;

    std::vector<LaneValues> inputs;
    for (const Polynomial& argument : arguments) {
        const std::optional<LaneValues> input = lanes_of(argument);
        if (!input)
            return id;
        inputs.push_back(*input);
    }
    LaneValues lanes{};
    for (int lane = 0; lane < k_warp_size; lane++) {
        const std::optional<int64_t> result =
            compute_operation(text, mapped(inputs, [&](const LaneValues& input) { return input[lane]; }));
        if (!result)
            return id;
        lanes[lane] = *result;
    }
    m_unknowns[id].lanes = lanes;
    return id;
}

Polynomial RegisterValues::plain_value_of(const std::string& word) {
    if (const auto found = m_registers.find(word); found != m_registers.end())
        return found->second;
    if (const auto found = m_joined.find(word); found != m_joined.end())
        return Polynomial::unknown(found->second);
    if (const std::optional<int64_t> number = ptx_integer(word))
        return Polynomial::number(*number);
    if (word == "WARP_SZ")
        return Polynomial::number(k_warp_size);
    return Polynomial::unknown(add_name(word));
}

Polynomial RegisterValues::result_of(size_t position, size_t index) {
    const PtxInstruction& instruction = m_function.body[position];
    if (is_one_of(instruction.opcode, "ld", "ldu"))
        return loaded_by(position, index);
    if (has_hidden_input(instruction)) {
        const Unknown::Kind kind = takes_ticket(instruction) ? Unknown::ticket : Unknown::name;
        return Polynomial::unknown(add({.kind = kind, .varies = true, .set_at = {position}}));
    }

    const std::vector<Polynomial> arguments =
        mapped(instruction.sources(), [&](const std::string& word) { return plain_value_of(word); });
    std::string text = instruction.opcode;
    if (instruction.operands[0].size() > 1)
        text = fmt::format("part {} of {}", index, text);
    else if (text == "setp")
        text = comparison_of(instruction);
    else if (text != "mov" && (works_on_floats(instruction) || instruction.has("pred")))
        text += "." + join(instruction.modifiers, ".");
    else if (const auto value = as_arithmetic(instruction, arguments); value && !value->is_unwieldy())
        return *value;
    return Polynomial::unknown(add_operation(text, arguments));
}

// A kernel seldom changes the sizes and pointers that it reads from global memory, but the compiler must load
// them again after each store. So two such loads from one address count as one value.
Polynomial RegisterValues::loaded_by(size_t position, size_t index) {
    const PtxInstruction& load = m_function.body[position];
    const Polynomial address = plain_value_of(load.word(1)) + Polynomial::number(load.offset_in(1)) +
                               Polynomial::number(static_cast<int64_t>(index) * load.element_size());
    MemorySpace space = load.space();
    for (const int id : address.unknowns())
        if (space == MemorySpace::unknown && m_unknowns[id].points_to)
            space = m_unknowns[id].points_to.value_or(space);
    const bool is_global = is_one_of(space, MemorySpace::global, MemorySpace::constant);

    Unknown unknown{.kind = Unknown::load, .arguments = {address}};
    const bool is_from_caller = load.has("param") && !m_function.is_kernel;
    if (load.element_size() == sizeof(int64_t) && !works_on_floats(load))
        unknown.points_to = is_global && !is_from_caller ? MemorySpace::global : MemorySpace::unknown;
    if (!is_global || load.has("volatile")) {
        unknown.set_at = {position};
        return Polynomial::unknown(add(unknown));
    }
    const auto [entry, is_new] = m_numbers.try_emplace({"ld", {address}});
    if (is_new)
        entry->second = add(unknown);
    return Polynomial::unknown(entry->second);
}

std::optional<Polynomial> RegisterValues::as_arithmetic(const PtxInstruction& instruction,
                                                        const std::vector<Polynomial>& arguments) {
    const std::string& opcode = instruction.opcode;
    if (instruction.has("hi") || instruction.has("sat"))
        return std::nullopt;
    if (arguments.size() == 1) {
        if (is_one_of(opcode, "mov", "cvt", "cvta"))
            return arguments[0];
        if (opcode == "neg")
            return Polynomial() - arguments[0];
        if (opcode == "not")
            return Polynomial::number(-1) - arguments[0];
    }
    if (arguments.size() == 3 && is_one_of(opcode, "mad", "mad24"))
        return arguments[0] * arguments[1] + arguments[2];
    if (arguments.size() != 2)
        return std::nullopt;
    if (opcode == "add")
        return arguments[0] + arguments[1];
    if (opcode == "sub")
        return arguments[0] - arguments[1];
    if (is_one_of(opcode, "mul", "mul24"))
        return arguments[0] * arguments[1];
    const std::optional<int64_t> number = arguments[1].as_number();
    if (opcode == "shl" && number && *number >= 0 && *number < 63)
        return arguments[0] * Polynomial::number(int64_t{1} << *number);
    if (opcode == "shl")
        return arguments[0] * Polynomial::unknown(add_operation("power of 2", {arguments[1]}));
    if (number)
        return as_disguised_arithmetic(opcode, arguments[0], *number);
    return std::nullopt;
}

void RegisterValues::spread_variation() {
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        for (Unknown& unknown : m_unknowns) {
            const auto does_vary = [&](const Polynomial& argument) { return varies(argument); };
            if (!unknown.varies && std::ranges::any_of(unknown.arguments, does_vary)) {
                unknown.varies = true;
                has_spread = true;
            }
        }
    }
}

Polynomial RegisterValues::resolved(const Polynomial& value) {
    Polynomial sum;
    for (const auto& [factors, coefficient] : value.terms) {
        Polynomial product = Polynomial::number(coefficient);
        for (const int id : factors) {
            product = product * solve(id);
            if (product.is_unwieldy())
                return value;
        }
        sum = sum + product;
    }
    return sum.is_unwieldy() ? value : sum;
}

Polynomial RegisterValues::solve(int joined) {
    Polynomial itself = Polynomial::unknown(joined);
    if (m_unknowns[joined].kind != Unknown::joined || m_being_solved.contains(joined) ||
        m_being_solved.size() > k_deepest_solving)
        return itself;
    if (m_solutions.contains(joined)) {
        // That of an inner loop may still hold a register of the outer one.
        m_being_solved.insert(joined);
        m_solutions[joined] = resolved(m_solutions.at(joined));
        m_being_solved.erase(joined);
        return m_solutions.at(joined);
    }

    const auto keep_unsolved = [&] {
        m_being_solved.erase(joined);
        return m_solutions[joined] = itself;
    };
    // As in `half /= 2`.
    const auto is_made_from_it = [&](int id) {
        return m_unknowns[id].kind == Unknown::operation &&
               ingredients_of(Polynomial::unknown(id)).contains(joined);
    };
    m_being_solved.insert(joined);
    std::vector<Polynomial> starts;
    std::vector<Polynomial> steps;
    for (const Polynomial& argument : m_unknowns[joined].arguments) {
        const Polynomial value = resolved(argument);
        if (is_in(joined, value.unknowns()))
            add_once(steps, value - itself);
        else if (std::ranges::any_of(value.unknowns(), is_made_from_it))
            return keep_unsolved();
        else
            add_once(starts, value);
    }

    // As in `distance *= 2`.
    const auto is_no_sum = [&](const Polynomial& step) { return is_in(joined, step.unknowns()); };
    if (starts.empty() || std::ranges::any_of(steps, is_no_sum))
        return keep_unsolved();
    m_being_solved.erase(joined);
    for (size_t i = 1; i < starts.size(); i++)
        steps.push_back(starts[i] - starts[0]);
    Polynomial solution = starts[0];
    for (const Polynomial& step : steps)
        solution =
            solution + step * Polynomial::unknown(add({.kind = Unknown::count, .arguments = {itself}}));
    if (solution.is_unwieldy())
        return keep_unsolved();
    return m_solutions[joined] = solution;
}

std::optional<int> RegisterValues::named(const std::string& name) const {
    const auto found = m_numbers.find({name, {}});
    if (found == m_numbers.end())
        return std::nullopt;
    return found->second;
}

bool RegisterValues::varies(const Polynomial& value) const {
    for (const auto& [factors, coefficient] : value.terms)
        for (const int id : factors)
            if (m_unknowns[id].varies)
                return true;
    return false;
}

bool RegisterValues::anything_varies() const {
    return std::ranges::any_of(m_unknowns, [](const Unknown& unknown) {
        return unknown.varies && unknown.arguments.empty() && unknown.points_to != MemorySpace::local;
    });
}

std::optional<LaneValues> RegisterValues::lanes_of(const Polynomial& value) const {
    LaneValues sums{};
    for (const auto& [factors, coefficient] : value.terms) {
        for (int lane = 0; lane < k_warp_size; lane++) {
            auto product = static_cast<uint64_t>(coefficient);
            for (const int id : factors) {
                const std::optional<LaneValues>& lanes = m_unknowns[id].lanes;
                if (!lanes)
                    return std::nullopt;
                product *= static_cast<uint64_t>((*lanes)[lane]);
            }
            sums[lane] = static_cast<int64_t>(static_cast<uint64_t>(sums[lane]) + product);
        }
    }
    return sums;
}

std::set<int>
RegisterValues::search(const Polynomial& value,
                       const std::function<std::vector<int>(const Polynomial&)>& unknowns_in) const {
    std::set<int> found;
    std::vector<int> waiting = unknowns_in(value);
    while (!waiting.empty()) {
        const int id = waiting.back();
        waiting.pop_back();
        if (!found.insert(id).second || m_unknowns[id].kind == Unknown::load)
            continue;
        for (const Polynomial& argument : m_unknowns[id].arguments)
            append(waiting, unknowns_in(argument));
    }
    return found;
}

std::set<int> RegisterValues::ingredients_of(const Polynomial& value) const {
    return search(value, &Polynomial::unknowns);
}

std::set<int> RegisterValues::bases_of(const Polynomial& address) const {
    // A pointer is added as it is, and may be chosen or rounded.
    const auto pointers_in = [&](const Polynomial& value) {
        std::vector<int> pointers;
        for (const auto& [factors, coefficient] : value.terms) {
            const Factors rest =
                filtered(factors, [&](int id) { return m_unknowns[id].kind != Unknown::count; });
            if (coefficient != 1 || rest.size() != 1)
                continue;
            const Unknown& unknown = m_unknowns[rest[0]];
            if (unknown.kind != Unknown::operation || is_one_of(unknown.text, "selp", "and", "or", "add"))
                pointers.push_back(rest[0]);
        }
        return pointers;
    };
    std::set<int> bases = search(address, pointers_in);
    std::erase_if(bases, [&](int id) { return !m_unknowns[id].points_to; });
    return bases;
}

const std::set<size_t>& RegisterValues::changes_of(int id) {
    const auto [entry, is_new] = m_changes.try_emplace(id);
    if (!is_new)
        return entry->second;
    // A joined register keeps its value until it is set, whatever becomes of its arguments.
    std::set<int> seen;
    std::vector<int> waiting{id};
    while (!waiting.empty()) {
        const Unknown& unknown = m_unknowns[waiting.back()];
        const bool is_seen = !seen.insert(waiting.back()).second;
        waiting.pop_back();
        entry->second.insert(unknown.set_at.begin(), unknown.set_at.end());
        if (is_seen || !unknown.set_at.empty())
            continue;
        for (const Polynomial& argument : unknown.arguments)
            append(waiting, argument.unknowns());
    }
    return entry->second;
}

} // namespace cudacc
