// An exchange is a write and another access that may touch the same bytes in two threads, with no barrier
// between. The first search is for a usual launch: different parameters are different buffers, unless both
// are volatile, and a thread stays in its row. Where the addresses cannot be told apart, a write and a read
// count. Two plain writes count only if they meet, if data decides where one goes, or if one picks a single
// cell of what the other fills, since nearly every kernel fills a buffer in several statements.
//
// The second search takes none of that for granted. In return it asks for a branch that lets one thread get
// ahead of another: until they diverge, a warp's threads run together on later GPUs too.
#include "repair/warp/exchanges.h"

#include "repair/warp/inlining.h"
#include "repair/warp/overlap.h"

namespace cudacc {
namespace {

// Of one function. Past it, the answer is that it cannot be told.
constexpr int k_most_comparisons = 200'000;

AtFences at_fences_for(const ExchangeSearch& search) {
    return search.stops_at_fences ? AtFences::stop : AtFences::go_on;
}

bool may_be_shared(const MemoryAccess& access) {
    return access.space == MemorySpace::shared ||
           (access.space == MemorySpace::unknown && access.is_volatile);
}

// Twins are threads that differ only in a dimension that the function does not read. They compute the same
// values and never diverge, unless an atomic, a shuffle, a call or the lane's number gives each its own.
bool can_tell_twins_apart(const PtxFunction& function) {
    std::set<std::string> read;
    for (const PtxInstruction& instruction : function.body)
        for (const std::string& source : instruction.sources())
            read.insert(source);
    const auto gives_own_value = [&](const PtxInstruction& instruction) {
        return is_one_of(instruction.opcode, "atom", "shfl", "call") && read.contains(instruction.word(0));
    };
    return std::ranges::any_of(function.body, gives_own_value) ||
           std::ranges::any_of(read, [](const std::string& word) { return word.starts_with("%lane"); });
}

class ExchangeFinder {
public:
    ExchangeFinder(const PtxFunction& function, const PtxModule& module, const ExchangeSearch& search)
        : m_function(function), m_search(search), m_values(function, module),
          m_flow(function.body, m_values, at_fences_for(search)) {}

    std::vector<Exchange> find() {
        // Threads that all do the same never diverge.
        if (m_function.is_kernel && !m_values.anything_varies())
            return {};
        if (m_flow.is_too_large())
            return {guess_for_whole_function()};
        const std::vector<MemoryAccess> accesses = accesses_of(m_function, m_flow, m_values);
        std::vector<Exchange> exchanges;
        int comparisons = 0;
        for (const MemoryAccess& write : accesses) {
            if (m_search.finds_lone_stores && is_contested_store(write))
                exchanges.push_back({.function = m_function.name, .is_lone_store = true});
            for (const MemoryAccess& other : accesses) {
                const bool is_new_pair = write.writes() && (!other.writes() || &other > &write);
                if (!is_new_pair || !m_flow.are_unordered(write.position, other.position) ||
                    !may_share_object(write, other) || is_harmless(write, other))
                    continue;
                if (++comparisons > k_most_comparisons) {
                    exchanges.push_back(guess_for_whole_function());
                    return exchanges;
                }
                if (const std::optional<Exchange> exchange = judge(write, other))
                    exchanges.push_back(*exchange);
            }
        }
        if (m_search.allows_for_odd_launches && std::ranges::all_of(exchanges, &Exchange::is_lone_store))
            if (const std::optional<Exchange> exchange = strongest_in_odd_launch(accesses))
                exchanges.push_back(*exchange);
        return exchanges;
    }

private:
    std::optional<Exchange> strongest_in_odd_launch(const std::vector<MemoryAccess>& accesses) {
        const LaunchShape shape{.rows_fit = false,
                                .has_only_read_dimensions = !can_tell_twins_apart(m_function)};
        const bool waits_for_other_warps = std::ranges::any_of(
            m_function.body, [](const PtxInstruction& one) { return one.is_barrier() && !one.has("warp"); });
        const bool is_for_many_blocks = m_values.named("%ctaid.x") || m_values.named("%ctaid.y");
        std::optional<Exchange> strongest;
        int comparisons = 0;
        for (const MemoryAccess& write : filtered(accesses, &MemoryAccess::writes)) {
            const bool is_for_many_warps =
                waits_for_other_warps || (is_for_many_blocks && !may_be_shared(write));
            const Certainty certainty = is_for_many_warps ? Certainty::remote : Certainty::possible;
            for (const MemoryAccess& other : accesses) {
                if (strongest && strongest->certainty >= certainty)
                    break;
                if (may_change_order(write, other) &&
                    (++comparisons > k_most_comparisons || may_meet_in(shape, write, other)))
                    strongest = {certainty, write.instruction->lines, other.instruction->lines,
                                 m_function.name};
            }
        }
        return strongest;
    }

    // The slot that an atomic has handed out is one thread's, in any launch.
    bool may_change_order(const MemoryAccess& write, const MemoryAccess& other) {
        if (write.position == other.position || write.follows_ticket || other.follows_ticket)
            return false;
        return (m_flow.may_overtake(write.position, other.position) ||
                m_flow.may_overtake(other.position, write.position)) &&
               !is_harmless(write, other);
    }

    bool may_meet_in(const LaunchShape& shape, const MemoryAccess& write, const MemoryAccess& other) {
        if (may_share_object(write, other))
            return overlap_of(write, other, m_flow, m_values, shape) != Overlap::none;
        return (goes_through_pointer(write) || goes_through_pointer(other)) && may_be_in_any_buffer(write) &&
               may_be_in_any_buffer(other);
    }

    bool goes_through_pointer(const MemoryAccess& access) const {
        return std::ranges::any_of(access.bases, [&](int id) { return m_values[id].kind == Unknown::load; });
    }

    // The host can pass the address of a __device__ array too. With `nc`, the author has ruled out a write.
    bool may_be_in_any_buffer(const MemoryAccess& access) const {
        return access.space != MemorySpace::shared && !access.instruction->has("nc") &&
               (goes_through_pointer(access) || m_values.varies(access.address));
    }

    bool is_contested_store(const MemoryAccess& access) {
        return access.kind == MemoryAccess::store && access.space == MemorySpace::shared &&
               !access.is_volatile && !is_trusted(access) && !is_uniform(access.values) &&
               overlap_of(access, access, m_flow, m_values) != Overlap::none;
    }

    Exchange guess_for_whole_function() const {
        Exchange guess{.certainty = Certainty::unclear_in_global};
        for (const PtxInstruction& instruction : m_function.body) {
            Certainty certainty = Certainty::unclear_in_global;
            if (instruction.has("volatile"))
                certainty = Certainty::evident;
            else if (instruction.space() == MemorySpace::shared)
                certainty = Certainty::unclear_in_shared;
            if (guess.write.empty() || certainty > guess.certainty)
                guess = {certainty, instruction.lines, instruction.lines};
        }
        return guess;
    }

    bool may_share_object(const MemoryAccess& first, const MemoryAccess& second) const {
        if (first.space != second.space && first.space != MemorySpace::unknown &&
            second.space != MemorySpace::unknown)
            return false;
        if (first.bases.empty() || second.bases.empty())
            return true;
        const auto is_volatile_buffer = [&](const MemoryAccess& access) {
            return access.is_volatile && m_values.varies(access.address) &&
                   m_values[*access.bases.begin()].kind == Unknown::load;
        };
        return (is_volatile_buffer(first) && is_volatile_buffer(second)) ||
               std::ranges::any_of(first.bases, [&](int base) { return second.bases.contains(base); });
    }

    bool is_trusted(const MemoryAccess& access) const {
        const std::vector<PtxLine>& lines = access.instruction->lines;
        return !lines.empty() && m_search.is_trusted(lines[0].file);
    }

    // Whether the order of the two makes no difference, even if they meet.
    bool is_harmless(const MemoryAccess& write, const MemoryAccess& other) {
        using enum MemoryAccess::Kind;
        if (is_trusted(write) && is_trusted(other))
            return true;
        if (write.kind == foreign_code || other.kind == foreign_code)
            return !may_be_shared(write) && !may_be_shared(other) && !write.is_volatile && !other.is_volatile;
        if (write.kind == atomic && other.kind == atomic)
            return write.atomic_operation() == other.atomic_operation();
        // Counting does not make a buffer's pointer null.
        if (write.kind == atomic && other.only_tests_pointer)
            return write.instruction->has("add") && write.space == MemorySpace::global;
        if (write.follows_ticket && other.follows_ticket && !may_be_shared(write) && !write.is_volatile)
            return true;
        if (write.kind == store && other.kind == store)
            return is_uniform(write.values) && write.values == other.values;
        // Each thread first writes the same value there itself.
        return write.kind == store && other.kind == load && is_uniform({write.address}) &&
               write.address == other.address && is_uniform(write.values) &&
               std::ranges::includes(other.conditions, write.conditions) &&
               m_flow.leads_to(write.position, other.position) &&
               !m_flow.leads_to(other.position, write.position);
    }

    // The same in all threads, and at all times.
    bool is_uniform(const std::vector<Polynomial>& values) {
        for (const Polynomial& value : values)
            for (const int id : value.unknowns())
                if (m_values[id].varies || !m_values.changes_of(id).empty())
                    return false;
        return true;
    }

    bool may_overwrite(const MemoryAccess& first, const MemoryAccess& second, Overlap overlap) const {
        // Not even lockstep orders the arms of a branch. And a thread that runs both ends with the second.
        if (!m_flow.leads_to(first.position, second.position) &&
            !m_flow.leads_to(second.position, first.position))
            return false;
        if (first.address == second.address && first.conditions == second.conditions)
            return false;
        if (overlap != Overlap::unclear || first.is_volatile || second.is_volatile)
            return true;
        // The fields of one record in global memory are one thread's.
        if (first.follows_data || second.follows_data)
            return may_be_shared(first) || !(first.address - second.address).as_number();
        return picks_cell_of(first, second) || picks_cell_of(second, first);
    }

    // As `cost[source] = 0` does behind `cost[x] = infinity`.
    bool picks_cell_of(const MemoryAccess& single, const MemoryAccess& filling) const {
        const std::vector<int> known = filling.address.unknowns();
        const auto is_chosen = [&](int id) {
            return m_values[id].kind == Unknown::load && !is_in(id, known);
        };
        return !m_values.varies(single.address) && m_values.varies(filling.address) &&
               std::ranges::any_of(single.address.unknowns(), is_chosen);
    }

    // With no turn of a loop between.
    bool is_straight_ahead(const MemoryAccess& first, const MemoryAccess& second) const {
        return first.position < second.position && m_flow.leads_to(first.position, second.position);
    }

    // Whether the loaded value decides what the store writes, or whether it runs.
    bool waits_for(const MemoryAccess& store, const MemoryAccess& load) const {
        Strings derived = load.instruction->results();
        const auto is_derived = [&](const std::string& word) { return is_in(word, derived); };
        for (size_t i = load.position + 1; i <= store.position; i++) {
            const PtxInstruction& instruction = m_function.body[i];
            if (!is_derived(instruction.guard) && std::ranges::none_of(instruction.sources(), is_derived))
                continue;
            if (i == store.position || instruction.opcode == "bra")
                return true;
            append(derived, instruction.results());
        }
        return false;
    }

    // The compiler cannot tell how the addresses of two turns of such a loop relate.
    bool moves_by_unknown_step(const Polynomial& address) const {
        const auto is_count = [&](int id) { return m_values[id].kind == Unknown::count; };
        return std::ranges::any_of(address.terms, [&](const auto& term) {
            return term.first.size() > 1 && std::ranges::any_of(term.first, is_count);
        });
    }

    bool may_see(const MemoryAccess& store, const MemoryAccess& load) const {
        if (is_straight_ahead(store, load))
            return true;
        const bool move_together = (store.address - load.address).as_number().has_value();
        return m_flow.leads_to(store.position, load.position) &&
               !(move_together && moves_by_unknown_step(store.address));
    }

    // The optimiser and ptxas leave two accesses in their order unless they know how the addresses relate.
    bool may_lose_order(const MemoryAccess& store, const MemoryAccess& load, Overlap overlap) const {
        const bool do_meet = overlap != Overlap::unclear;
        const bool is_shared = may_be_shared(store);
        const std::optional<int64_t> distance = (store.address - load.address).as_number();
        if (distance.value_or(0) != 0)
            return do_meet && (is_shared || m_values.varies(store.address));
        if (store.is_volatile || load.is_volatile)
            return false;
        if (!distance)
            return do_meet && is_shared && !is_straight_ahead(store, load);
        // A thread that has stored there does not load, so it misses what another has stored since.
        if (is_shared)
            return do_meet || (store.follows_data && is_straight_ahead(store, load));
        return do_meet && m_values.varies(store.address) && store.conditions != load.conditions;
    }

    std::optional<Exchange> judge(const MemoryAccess& write, const MemoryAccess& other) {
        using enum MemoryAccess::Kind;
        const bool is_foreign = write.kind == foreign_code || other.kind == foreign_code;
        const Overlap overlap = is_foreign ? Overlap::unclear : overlap_of(write, other, m_flow, m_values);
        const bool only_writes = write.kind == store && other.kind == store;
        if (overlap == Overlap::none || (only_writes && !may_overwrite(write, other, overlap)))
            return std::nullopt;

        const bool is_shared = may_be_shared(write) || may_be_shared(other);
        const bool is_volatile = write.is_volatile || other.is_volatile;
        const std::optional<int64_t> distance = (write.address - other.address).as_number();
        // One cell of global memory that all threads use is a flag or a bound, and no warp's own.
        const bool is_shown = overlap == Overlap::shown && !only_writes &&
                              (is_shared || (m_values.varies(write.address) && distance.value_or(0) != 0));
        Exchange exchange{.certainty = Certainty::unclear_in_global,
                          .write = write.instruction->lines,
                          .other = other.instruction->lines,
                          .function = m_function.name,
                          .is_in_shared_memory = is_shared};
        if (is_shown || (is_volatile && (is_shared || !is_foreign)))
            exchange.certainty = Certainty::evident;
        else if (is_shared)
            exchange.certainty = Certainty::unclear_in_shared;
        if (write.kind == foreign_code)
            exchange.write = exchange.other;

        if (write.kind == store && other.kind == load && !(write.is_volatile && other.is_volatile)) {
            exchange.is_open_to_optimiser = may_lose_order(write, other, overlap);
            exchange.passes_plain_value =
                may_see(write, other) && (!is_volatile || exchange.is_open_to_optimiser);
            exchange.is_read_back_at_once = other.position == write.position + 1 && distance == 0;
            exchange.store_may_overtake = exchange.is_open_to_optimiser && distance.value_or(0) != 0 &&
                                          is_straight_ahead(other, write) && !waits_for(write, other);
        }
        return exchange;
    }

    const PtxFunction& m_function;
    const ExchangeSearch& m_search;
    RegisterValues m_values;
    ControlFlow m_flow;
};

// A library's kernel, unless code that was given to it uses volatile memory.
bool is_trusted_function(const PtxFunction& function, const ExchangeSearch& search) {
    const auto has_lines = [](const PtxInstruction& instruction) { return !instruction.lines.empty(); };
    const PtxInstruction* first = find_first(function.body, has_lines);
    if (!first || !search.is_trusted(first->lines.back().file))
        return false;
    return std::ranges::none_of(function.body, [&](const PtxInstruction& instruction) {
        return instruction.has("volatile") && has_lines(instruction) &&
               !search.is_trusted(instruction.lines[0].file);
    });
}

} // namespace

std::vector<Exchange> find_exchanges(const PtxModule& module, const ExchangeSearch& search) {
    std::set<std::string> called;
    for (const auto& [name, function] : module.functions)
        for (const PtxInstruction& instruction : function.body)
            if (instruction.opcode == "call" && callee_of(instruction) != name)
                called.insert(callee_of(instruction));

    // A function is looked at by itself if a caller may be out of sight.
    Strings waiting;
    for (const auto& [name, function] : module.functions)
        if (function.is_kernel || function.is_visible || !called.contains(name))
            waiting.push_back(name);
    std::vector<Exchange> exchanges;
    for (size_t i = 0; i < waiting.size(); i++) {
        const PtxFunction whole = with_calls_inlined(module.functions.at(waiting[i]), module);
        if (is_trusted_function(whole, search))
            continue;
        for (const PtxInstruction& instruction : whole.body)
            if (instruction.opcode == "call" && module.functions.contains(callee_of(instruction)))
                add_once(waiting, callee_of(instruction));
        append(exchanges, ExchangeFinder(whole, module, search).find());
    }
    return exchanges;
}

bool evidently_needs_lockstep(const PtxModule& module) {
    for (const auto& [name, function] : module.functions)
        for (const PtxInstruction& instruction : function.body)
            if (is_one_of(instruction.opcode, "shfl", "vote") && !instruction.has("sync"))
                return true;
    return is_in(Certainty::evident, find_exchanges(module), &Exchange::certainty);
}

} // namespace cudacc
