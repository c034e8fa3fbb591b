#include "cache/failing_compiles.h"

#include "cache/trial_cache.h"
#include "toolchain/compilation.h"
#include "util/files.h"

namespace cudacc {
namespace {

constexpr int k_days_of_need = 7;

int days_since_1970() {
    constexpr int64_t nanoseconds_of_day = 86'400'000'000'000;
    return static_cast<int>(current_time() / nanoseconds_of_day);
}

// Nothing unless the command has one source, and there is a cache.
std::optional<std::string> key_of_need(const Invocation& typed, const Settings& settings) {
    if (typed.command.sources().size() != 1 || cache_folder(settings).empty())
        return std::nullopt;
    const Compilation compilation = Compilation::all_of(typed).at(0);
    return fmt::format("need of repair\n{}\n{}\n{}", compilation.folder, compilation.compiler,
                       join(compilation.options));
}

} // namespace

void note_need_of_repair(const Invocation& typed, const Settings& settings) {
    if (const std::optional<std::string> key = key_of_need(typed, settings))
        Store(cache_folder(settings)).put(*key, std::to_string(days_since_1970()));
}

bool has_needed_repair_lately(const Invocation& typed, const Settings& settings) {
    const std::optional<std::string> key = key_of_need(typed, settings);
    if (!key)
        return false;
    const std::optional<std::string> day = Store(cache_folder(settings)).get(*key);
    return day && days_since_1970() - leading_number(*day) <= k_days_of_need;
}

} // namespace cudacc
