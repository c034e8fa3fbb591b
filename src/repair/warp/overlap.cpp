// Two addresses mostly have the same part that depends on the thread, and then differ by a distance:
//
//     sums + 4 * x        sums + 4 * x + 4 * half        if (x < half)
//
// They meet in two threads only if a step from one thread to another covers that distance. Here none does,
// since x stays below half.
//
// The caller says what to take for granted about a launch. Even then, a thread is not taken to stay in its
// row of volatile memory, nor at a distance that a loop halves or doubles.
#include "repair/warp/overlap.h"

#include <bit>
#include <numeric>

namespace cudacc {
namespace {

// Smaller blocks are rare, so these threads exist.
constexpr int k_certain_lanes = 16;
// With a smaller constant step, threads are neighbours and have no rows.
constexpr int64_t k_least_row_length = 8;
// No object is larger. Below it, sums of sizes cannot overflow.
constexpr int64_t k_largest_distance = int64_t{1} << 48;
constexpr int k_deepest_index = 8;

// What a value tells of the thread that has it.
enum ThreadBits : unsigned {
    tells_x = 1,
    tells_y = 2,
    tells_z = 4,
    tells_all = tells_x | tells_y | tells_z,
    // Of an index. Together they tell as much as the index.
    tells_remainder = 8,
    tells_quotient = 16,
};

struct BlockDimension {
    const char* index;
    const char* size;
    ThreadBits bit;
};

constexpr BlockDimension k_block_dimensions[] = {
    {"%tid.x", "%ntid.x", tells_x},
    {"%tid.y", "%ntid.y", tells_y},
    {"%tid.z", "%ntid.z", tells_z},
};

bool is_modest(int64_t number) {
    return number > -k_largest_distance && number < k_largest_distance;
}

// One term of an address: the address moves by `stride` when the index moves by one.
struct ThreadStep {
    int index = 0;
    Polynomial stride;

    bool operator==(const ThreadStep&) const = default;
};

struct AddressParts {
    std::vector<ThreadStep> steps;
    // The same in both threads.
    Polynomial fixed;
    // Terms that may have any value in each: data, and what a loop changes between the two accesses.
    std::vector<Polynomial> loose;
};

class AccessPair {
public:
    AccessPair(const MemoryAccess& first, const MemoryAccess& second, const ControlFlow& flow,
               RegisterValues& values, const LaunchShape& shape)
        : m_first(first), m_second(second), m_flow(flow), m_values(values), m_rows_fit(shape.rows_fit) {
        for (const BlockDimension& dimension : k_block_dimensions)
            if (m_values.named(dimension.index) || !shape.has_only_read_dimensions)
                m_dimensions |= dimension.bit;
        for (const Polynomial& zero : first.zeros)
            if (second.zeros.contains(zero) && is_stable(zero))
                m_zeros.push_back(zero);
        for (const Polynomial& negative : first.negatives)
            if (second.negatives.contains(negative))
                m_negatives.push_back(negative);
    }

    Overlap overlap() {
        if (identifies_thread(told_by_conditions()) || are_kept_apart())
            return Overlap::none;
        const std::optional<FirstWarp>& first = m_first.first_warp;
        const std::optional<FirstWarp>& second = m_second.first_warp;
        if (first && second && first->base == second->base) {
            const bool has_one_base = is_stable(first->base);
            if ((has_one_base || m_flow.are_in_one_block(m_first.position, m_second.position)) &&
                meet_among(*first, *second, k_certain_lanes))
                return Overlap::shown;
            if (has_one_base && !meet_among(*first, *second, k_warp_size)) {
                if (stays_in_first_warp(m_first) || stays_in_first_warp(m_second))
                    return Overlap::none;
                // The other warps mostly do as the first does.
                if (m_dimensions == tells_x && first->lanes.any() && second->lanes.any())
                    return Overlap::unclear;
            }
        }
        return neighbours_meet() ? Overlap::likely : Overlap::unclear;
    }

private:
    // By the addresses alone: a few steps lead from one to the other, or both are the cell of a whole group.
    bool neighbours_meet() {
        const std::optional<int64_t> bytes = (m_second.address - m_first.address).as_number();
        const AddressParts parts = parts_of(m_first.address);
        if (!bytes || !is_modest(*bytes) || parts.steps.empty())
            return false;
        const auto is_of_group = [&](const ThreadStep& step) {
            return told_by(step.index) == tells_quotient;
        };
        if (*bytes == 0)
            return parts.loose.empty() && std::ranges::all_of(parts.steps, is_of_group);

        // In a tile, a thread's next element is often 16 further on.
        const bool is_flat = m_dimensions == tells_x && m_first.space == MemorySpace::shared;
        const int reach = is_flat ? k_warp_size : k_certain_lanes;
        int64_t shortest = k_largest_distance;
        for (const ThreadStep& step : parts.steps) {
            const std::optional<int64_t> stride = step.stride.as_number();
            if (stride && is_modest(*stride) && !is_of_group(step))
                shortest = std::min(shortest, std::abs(*stride));
        }
        for (int count = 1; count < reach; count++)
            if (touch(*bytes + count * shortest) || touch(*bytes - count * shortest))
                return true;
        return false;
    }

    // Whether what is the same in all threads is also the same at both accesses.
    bool is_stable(const Polynomial& value) {
        const auto lies_between = [&](size_t change) {
            return (m_flow.leads_to(m_first.position, change) &&
                    m_flow.leads_to(change, m_second.position)) ||
                   (m_flow.leads_to(m_second.position, change) && m_flow.leads_to(change, m_first.position));
        };
        return std::ranges::none_of(value.unknowns(), [&](int id) {
            return !m_values[id].varies && std::ranges::any_of(m_values.changes_of(id), lies_between);
        });
    }

    unsigned told_by(const Polynomial& value, int depth) {
        unsigned told = 0;
        for (const int id : value.unknowns())
            told |= told_by(id, depth);
        return told;
    }

    unsigned told_by(int id, int depth = 0) {
        const Unknown& unknown = m_values[id];
        if (unknown.kind == Unknown::ticket || unknown.text == "%laneid")
            return tells_all;
        for (const BlockDimension& dimension : k_block_dimensions)
            if (unknown.text == dimension.index)
                return dimension.bit;
        if (!is_one_of(unknown.text, "and", "rem", "div", "shr", "xor") || unknown.arguments.size() != 2 ||
            m_values.varies(unknown.arguments[1]) || depth > k_deepest_index)
            return 0;

        const unsigned told = told_by(m_values.resolved(unknown.arguments[0]), depth + 1);
        const int64_t number = unknown.arguments[1].as_number().value_or(1);
        const bool keeps_lane = (unknown.text == "and" && number % k_warp_size == k_warp_size - 1) ||
                                (unknown.text == "rem" && number % k_warp_size == 0);
        if (told == 0 || keeps_lane || unknown.text == "xor")
            return told;
        if (unknown.text == "rem" || (unknown.text == "and" && number % 2 != 0))
            return tells_remainder;
        return tells_quotient;
    }

    bool identifies_thread(unsigned told) const {
        if ((told & tells_remainder) && (told & tells_quotient))
            return true;
        return (told & tells_all) != 0 && (told & m_dimensions) == m_dimensions;
    }

    // As by `if (threadIdx.x == 0)` around both. `x == y` picks no single thread.
    unsigned told_by_conditions() {
        unsigned told = 0;
        for (const Polynomial& zero : m_zeros) {
            const AddressParts parts = parts_of(zero);
            if (parts.loose.empty() && (parts.steps.size() == 1 || is_flat_index(parts)))
                told |= told_by(zero, 0);
        }
        return told;
    }

    // x + y * width.
    bool is_flat_index(const AddressParts& parts) const {
        const auto is_short = [](const ThreadStep& step) {
            return is_one_of(step.stride, Polynomial::number(1), Polynomial::number(-1));
        };
        return std::ranges::count_if(parts.steps, is_short) == 1;
    }

    AddressParts parts_of(const Polynomial& address) {
        AddressParts parts;
        for (const auto& [factors, coefficient] : address.terms) {
            const Polynomial term = Polynomial::term(factors, coefficient);
            Factors uniform = factors;
            const Factors varying = take_if(uniform, [&](int id) { return m_values[id].varies; });
            if (!is_stable(term) || varying.size() > 1 || (varying.size() == 1 && told_by(varying[0]) == 0))
                parts.loose.push_back(term);
            else if (varying.empty())
                parts.fixed = parts.fixed + term;
            else
                parts.steps.push_back({varying[0], Polynomial::term(uniform, coefficient)});
        }
        return parts;
    }

    // Under `if (x % n == 0)`, the threads that get here are n apart.
    Polynomial spacing_of(int index) const {
        for (const Polynomial& zero : m_zeros) {
            const std::optional<int> id = zero.as_unknown();
            if (!id)
                continue;
            const Unknown& test = m_values[*id];
            if (test.arguments.size() != 2)
                continue;
            for (size_t i = 0; i < 2; i++) {
                if (m_values.resolved(test.arguments[i]).coefficient_of({index}) != 1)
                    continue;
                Polynomial other = m_values.resolved(test.arguments[1 - i]);
                if (test.text == "and")
                    other = other + Polynomial::number(1);
                const bool is_mask =
                    test.text == "and" &&
                    std::has_single_bit(static_cast<uint64_t>(other.as_number().value_or(1)));
                if ((is_mask || (test.text == "rem" && i == 0)) && other.terms.size() == 1)
                    return other;
            }
        }
        return Polynomial::number(1);
    }

    // Amounts by which the index cannot differ between the two threads, nor by a multiple.
    std::vector<Polynomial> spans_of(int index) {
        std::vector<Polynomial> spans;
        if (is_lane_number(index))
            spans.push_back(Polynomial::number(k_warp_size));
        for (const BlockDimension& dimension : k_block_dimensions) {
            const std::optional<int> size = m_values.named(dimension.size);
            if (size && m_values[index].text == dimension.index)
                spans.push_back(Polynomial::unknown(*size));
        }
        // index + ... < span, where no other term is negative.
        for (const Polynomial& negative : m_negatives) {
            Polynomial span = Polynomial() - negative;
            std::erase_if(span.terms, [](const auto& term) { return term.second < 0; });
            if (negative.coefficient_of({index}) == 1 && !m_values.varies(span) && is_stable(negative))
                spans.push_back(span);
        }
        return spans;
    }

    // In one warp, its values are less than 32 apart.
    bool is_lane_number(int index) const {
        return is_one_of(m_values[index].text, "%laneid", "%tid.x") && m_dimensions <= tells_x;
    }

    bool skips_warp(const Polynomial& term, const std::vector<ThreadStep>& steps) {
        for (const ThreadStep& step : steps)
            for (const Polynomial& span : spans_of(step.index))
                if (term.is_multiple_of(step.stride * span))
                    return true;
        return false;
    }

    bool may_trust_rows() const { return m_rows_fit && !m_first.is_volatile && !m_second.is_volatile; }

    // A loose term is a position in a row, if there are rows. A fixed one may as well name a neighbour.
    bool stays_in_row(const Polynomial& term, bool is_loose, const std::vector<ThreadStep>& steps) const {
        const auto is_longer = [&](const ThreadStep& step) {
            if (term.is_multiple_of(step.stride))
                return false;
            // What a loop halves or doubles is the distance to another thread, unless the rows grow with it.
            for (const int id : term.unknowns())
                if (m_values[id].kind == Unknown::joined && !is_in(id, step.stride.unknowns()))
                    return false;
            const std::optional<int64_t> stride = step.stride.as_number();
            return !stride || (is_loose && *stride >= k_least_row_length * m_first.size);
        };
        return may_trust_rows() && !steps.empty() && std::ranges::all_of(steps, is_longer);
    }

    bool are_kept_apart() {
        AddressParts first = parts_of(m_first.address);
        const AddressParts second = parts_of(m_second.address);
        if (first.steps != second.steps)
            return false;
        std::vector<ThreadStep> steps = first.steps;
        for (ThreadStep& step : steps)
            step.stride = step.stride * spacing_of(step.index);

        // Each term that is no number must lead out of the warp, or stay in the thread's row.
        bool is_exact = true;
        const auto is_harmless = [&](const Polynomial& term, bool is_loose) {
            is_exact = false;
            return skips_warp(term, first.steps) || stays_in_row(term, is_loose, steps);
        };
        append(first.loose, second.loose);
        for (const Polynomial& term : first.loose)
            if (!is_harmless(term, true))
                return false;
        const Polynomial distance = second.fixed - first.fixed;
        for (const auto& [factors, coefficient] : distance.terms)
            if (!factors.empty() && !is_harmless(Polynomial::term(factors, coefficient), false))
                return false;

        const int64_t bytes = distance.coefficient_of({});
        if (!is_modest(bytes))
            return false;
        if (bytes != 0 && skips_warp(Polynomial::number(bytes), first.steps))
            return has_own_element(steps);
        return no_step_covers(bytes, is_exact, steps);
    }

    // As in `y * width + x` under `x < width`.
    bool rows_are_shown_to_fit(const std::vector<ThreadStep>& steps) {
        return std::ranges::count_if(
                   steps, [&](const ThreadStep& step) { return !skips_warp(step.stride, steps); }) <= 1;
    }

    bool has_own_element(const std::vector<ThreadStep>& steps) {
        if (!m_rows_fit && !rows_are_shown_to_fit(steps))
            return false;
        unsigned told = told_by_conditions();
        for (const ThreadStep& step : steps) {
            // x - x % 32 is the same for the whole warp.
            if (is_one_of(m_values[step.index].text, "and", "rem") && step.stride.coefficient_of({}) < 0)
                return false;
            told |= told_by(step.index);
        }
        return identifies_thread(told);
    }

    bool no_step_covers(int64_t bytes, bool is_exact, const std::vector<ThreadStep>& steps) {
        // Any two threads' addresses differ by a multiple of this, within a row.
        int64_t grain = 0;
        for (const ThreadStep& step : steps) {
            if (step.stride.terms.size() != 1 || !is_modest(step.stride.terms.begin()->second))
                return false;
            if (step.stride.as_number() || !may_trust_rows())
                grain = std::gcd(grain, step.stride.terms.begin()->second);
        }
        if (steps.empty())
            return !touch(bytes);
        if (grain == 0)
            return has_own_element(steps);

        const int64_t above = (bytes % grain + grain) % grain;
        if (!touch(above) && !touch(above - grain))
            return true;
        if (touch(bytes) && !touch(bytes - grain) && !touch(bytes + grain))
            return has_own_element(steps);
        return is_exact && steps.size() == 1 && steps[0].stride.as_number() &&
               is_lane_number(steps[0].index) &&
               std::abs(bytes) > k_warp_size * grain + m_first.size + m_second.size;
    }

    // If the second access starts that far behind the start of the first.
    bool touch(int64_t distance) const { return distance < m_first.size && distance > -m_second.size; }

    bool meet_among(const FirstWarp& first, const FirstWarp& second, int lane_count) const {
        for (int one = 0; one < lane_count; one++) {
            for (int other = 0; other < lane_count && first.lanes[one]; other++) {
                if (one != other && second.lanes[other] && is_modest(first.offsets[one]) &&
                    is_modest(second.offsets[other]) && touch(second.offsets[other] - first.offsets[one]))
                    return true;
            }
        }
        return false;
    }

    bool stays_in_first_warp(const MemoryAccess& access) const {
        const std::optional<int> x = m_values.named("%tid.x");
        if (!x || m_dimensions != tells_x)
            return false;
        const auto bounds_x = [&](const Polynomial& value, int64_t limit) {
            const std::optional<int64_t> bound = (Polynomial::unknown(*x) - value).as_number();
            return bound && *bound <= limit;
        };
        return std::ranges::any_of(access.negatives,
                                   [&](const auto& it) { return bounds_x(it, k_warp_size); }) ||
               std::ranges::any_of(access.zeros,
                                   [&](const auto& it) { return bounds_x(it, k_warp_size - 1); });
    }

    const MemoryAccess& m_first;
    const MemoryAccess& m_second;
    const ControlFlow& m_flow;
    RegisterValues& m_values;
    bool m_rows_fit;
    unsigned m_dimensions = 0;
    // What is known at both accesses.
    std::vector<Polynomial> m_zeros;
    std::vector<Polynomial> m_negatives;
};

} // namespace

Overlap overlap_of(const MemoryAccess& first, const MemoryAccess& second, const ControlFlow& flow,
                   RegisterValues& values, const LaunchShape& shape) {
    return AccessPair(first, second, flow, values, shape).overlap();
}

} // namespace cudacc
