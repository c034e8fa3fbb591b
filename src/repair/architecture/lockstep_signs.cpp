#include "repair/architecture/lockstep_signs.h"

#include "source/brackets.h"

#include <map>
#include <set>

namespace cudacc {
namespace {

// One that stands behind an `if` may be skipped for the last warp.
bool is_certain_barrier(const SourceFile& file, size_t index) {
    return file.text_at(index).starts_with("__syncthreads") && file.text_at(index - 1) != ")";
}

bool is_volatile_variable(const SourceFile& file, size_t index) {
    return file.text_at(index) == "volatile" && !contains(file.text_at(index - 1), "asm");
}

// cells[x + 8], cells[x + 4] and cells[x + 2], or the reverse.
bool has_unrolled_steps(const SourceFile& file) {
    constexpr int steps_of_sign = 3;
    constexpr long warp_size = 32;
    int steps = 0;
    long last_distance = 0;
    for (size_t i = 1; i < file.tokens.size(); i++) {
        if (is_certain_barrier(file, i))
            last_distance = 0;
        if (!is_one_of(file.text_at(i - 1), "+", "-", "^") || !is_one_of(file.text_at(i + 1), "]", ")") ||
            file.tokens[i].kind != TokenKind::number)
            continue;
        const long distance = leading_number(file.text_at(i));
        if (std::min(distance, last_distance) > 1 && distance <= warp_size &&
            (last_distance == 2 * distance || distance == 2 * last_distance))
            steps++;
        else if (distance != last_distance)
            steps = 1;
        last_distance = distance;
        if (steps == steps_of_sign)
            return true;
    }
    return false;
}

// The last token of the statement that starts at that index.
size_t end_of_statement_at(const SourceFile& file, size_t index) {
    while (!is_one_of(file.text_at(index), ";", "{", ""))
        index++;
    return closing_bracket(file.tokens, index).value_or(index);
}

// It halves or doubles a distance, and indexes an array without a barrier.
bool is_loop_of_steps(const SourceFile& file, size_t keyword) {
    if (!is_one_of(file.text_at(keyword), "for", "while"))
        return false;
    const std::optional<size_t> parenthesis = closing_bracket(file.tokens, keyword + 1);
    if (!parenthesis)
        return false;
    bool has_step = false;
    bool has_subscript = false;
    const size_t end = end_of_statement_at(file, *parenthesis);
    for (size_t i = keyword; i < end; i++) {
        if (is_certain_barrier(file, i))
            return false;
        const std::string step = fmt::format("{}{}{}{}", file.text_at(i), file.text_at(i + 1),
                                             file.text_at(i + 2), file.text_at(i + 3));
        for (const char* spelling : {">>=1", "<<=1", "/=2", "*=2", ">>1)", "/2)", ">>1;", "/2;"})
            has_step |= step.starts_with(spelling) && (i < *parenthesis || file.text_at(keyword) == "while");
        has_subscript |= file.text_at(i) == "[";
    }
    return has_step && has_subscript;
}

bool file_has_sign_of_lockstep(const SourceFile& file) {
    if (!contains(file.contents.bytes, "__device__") && !contains(file.contents.bytes, "__global__"))
        return false;
    for (size_t i = 0; i < file.tokens.size(); i++)
        if (is_volatile_variable(file, i) || is_loop_of_steps(file, i))
            return true;
    return has_unrolled_steps(file);
}

bool assigns_to_array_with_two_subscripts(const SourceFile& file, size_t first, size_t last) {
    std::map<std::string_view, std::set<std::string>> subscripts;
    std::set<std::string_view> assigned;
    for (size_t i = first; i < last; i++) {
        if (!file.tokens[i].is_identifier() || file.text_at(i + 1) != "[")
            continue;
        std::string subscript;
        size_t behind = i + 1;
        while (file.text_at(behind) == "[")
            for (const size_t close = closing_bracket(file.tokens, behind).value_or(behind); behind <= close;
                 behind++)
                subscript += file.text_at(behind);
        subscripts[file.text_at(i)].insert(subscript);
        const bool is_compound = is_one_of(file.text_at(behind), "+", "-", "*", "/");
        if (file.text_at(behind + is_compound) == "=")
            assigned.insert(file.text_at(i));
    }
    return std::ranges::any_of(assigned, [&](std::string_view name) { return subscripts[name].size() > 1; });
}

} // namespace

bool has_sign_of_lockstep(const std::vector<SourceFile>& files) {
    const auto has_shared_memory = [](const SourceFile& file) {
        return is_in("__shared__", file.tokens, &Token::text);
    };
    return std::ranges::any_of(files, has_shared_memory) &&
           std::ranges::any_of(files, file_has_sign_of_lockstep);
}

bool updates_array_from_itself(const SourceFile& file) {
    for (size_t i = 0; i < file.tokens.size(); i++)
        if (file.text_at(i) == "__global__" &&
            assigns_to_array_with_two_subscripts(file, i, end_of_statement_at(file, i)))
            return true;
    return false;
}

} // namespace cudacc
