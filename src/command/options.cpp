#include "command/options.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>

namespace cudacc {
namespace {

struct Spelling {
    std::string_view text;
    const OptionRow* row;
};

std::vector<Spelling> split_spellings(Dialect dialect) {
    std::vector<Spelling> spellings;
    for (const std::span<const OptionRow> table : option_tables(dialect)) {
        for (const OptionRow& row : table) {
            for (size_t start = 0; start < row.spellings.size();) {
                const size_t end = std::min(row.spellings.find(' ', start), row.spellings.size());
                spellings.push_back({row.spellings.substr(start, end - start), &row});
                start = end + 1;
            }
        }
    }
    return spellings;
}

const std::vector<Spelling>& spellings_of(Dialect dialect) {
    static std::map<Dialect, std::vector<Spelling>> known;
    std::vector<Spelling>& spellings = known[dialect];
    if (spellings.empty())
        spellings = split_spellings(dialect);
    return spellings;
}

// What the nvcc in use knows beyond the tables.
std::map<std::string, const OptionRow*, std::less<>>& added_options() {
    static std::map<std::string, const OptionRow*, std::less<>> added;
    return added;
}

std::optional<OptionMatch> fit(const Spelling& spelling, std::string_view word) {
    if (!word.starts_with(spelling.text))
        return std::nullopt;
    const std::string_view rest = word.substr(spelling.text.size());
    const Shape shape = spelling.row->shape;
    if (rest.empty())
        return OptionMatch{spelling.row, rest, shape == Shape::separate || shape == Shape::either};
    if (shape == Shape::prefix || shape == Shape::either)
        return OptionMatch{spelling.row, rest};
    if (shape == Shape::separate && rest[0] == '=')
        return OptionMatch{spelling.row, rest.substr(1)};
    return std::nullopt;
}

} // namespace

void add_nvcc_option(const std::string& spelling, Shape shape) {
    static constexpr OptionRow flag_row{Option::other, Shape::flag, Owner::nvcc, ""};
    static constexpr OptionRow value_row{Option::other, Shape::separate, Owner::nvcc, ""};
    const bool is_flag = shape == Shape::flag;
    const std::string word = is_flag ? spelling : spelling + "=";
    const OptionRow* known = match_option(Dialect::nvcc, word).row;
    const bool is_new = !known || (known->owner == Owner::gcc && known->option == Option::other);
    // read_argument tells the two forms of -O apart.
    if (is_new && spelling != "-O")
        added_options()[spelling] = is_flag ? &flag_row : &value_row;
}

OptionMatch match_option(Dialect dialect, std::string_view word) {
    const auto added = added_options().find(word.substr(0, word.find('=')));
    if (dialect == Dialect::nvcc && added != added_options().end())
        if (const std::optional<OptionMatch> match = fit({added->first, added->second}, word))
            return *match;
    const bool is_long_ld_option = dialect == Dialect::ld && word.starts_with("--");
    if (is_long_ld_option)
        word.remove_prefix(1);
    OptionMatch best;
    size_t longest = is_long_ld_option ? 2 : 0;
    for (const Spelling& spelling : spellings_of(dialect)) {
        if (spelling.text.size() <= longest)
            continue;
        if (const std::optional<OptionMatch> match = fit(spelling, word)) {
            best = *match;
            longest = spelling.text.size();
        }
    }
    return best;
}

} // namespace cudacc
