#include "cache/hints.h"

#include "cache/trial_cache.h"
#include "toolchain/compilation.h"
#include "util/files.h"

namespace cudacc {
namespace {

constexpr int k_days_of_hint = 7;

int days_since_1970() {
    constexpr int64_t nanoseconds_of_day = 86'400'000'000'000;
    return static_cast<int>(current_time() / nanoseconds_of_day);
}

std::optional<std::string> key_of_hint(Hint hint, const Invocation& typed, const Settings& settings) {
    if (typed.command.sources().size() != 1 || cache_folder(settings).empty())
        return std::nullopt;
    const Compilation compilation = Compilation::all_of(typed).at(0);
    Strings parts{fmt::format("hint {}", static_cast<int>(hint)), compilation.folder, compilation.compiler};
    append(parts, compilation.options);
    if (hint == Hint::fails_late_review)
        parts.push_back(compilation.source);
    return join(parts, "\n");
}

} // namespace

void leave_hint(Hint hint, const Invocation& typed, const Settings& settings) {
    if (const std::optional<std::string> key = key_of_hint(hint, typed, settings))
        Store(cache_folder(settings)).put(*key, std::to_string(days_since_1970()));
}

bool has_hint(Hint hint, const Invocation& typed, const Settings& settings) {
    const std::optional<std::string> key = key_of_hint(hint, typed, settings);
    if (!key)
        return false;
    const std::optional<std::string> day = Store(cache_folder(settings)).get(*key);
    return day && days_since_1970() - leading_number(*day) <= k_days_of_hint;
}

} // namespace cudacc
