#include "cache/footprint.h"

#include "tables/cache.h"
#include "trace/record.h"
#include "util/paths.h"
#include "util/pattern.h"

#include <map>

namespace cudacc {
namespace {

// All that a run did with one path.
struct PathHistory {
    bool was_missing = false;
    bool was_present = false;
    bool was_resolved = false;
    bool was_listed = false;
    bool was_read = false;
    bool was_written = false;
    // Its old contents count, and are lost.
    bool was_changed_in_place = false;
    bool was_launched = false;
    bool has_started = false;

    // False for a letter that is no Access.
    bool add(Access access) {
        was_present = was_present || access != Access::missing;
        switch (access) {
        case Access::missing:
            was_missing = true;
            return true;
        case Access::seen:
            return true;
        case Access::resolved:
            was_resolved = true;
            return true;
        case Access::read:
            was_read = true;
            return true;
        case Access::listed:
            was_listed = true;
            return true;
        case Access::written:
            was_changed_in_place = was_changed_in_place || (was_read && !was_written);
            was_written = true;
            return true;
        case Access::launched:
            was_launched = true;
            return true;
        case Access::started:
            has_started = true;
            return true;
        }
        return false;
    }

    bool settles_result() const {
        const bool came_or_went = was_missing && was_present && !was_written;
        return !came_or_went && !was_changed_in_place && (has_started || !was_launched);
    }

    Input::Use use() const {
        if (was_listed)
            return Input::Use::listed;
        if (was_resolved)
            return Input::Use::resolved;
        return was_present ? Input::Use::present : Input::Use::missing;
    }
};

bool is_made_by_kernel(std::string_view path) {
    if (path.starts_with("/dev/"))
        return !path.starts_with("/dev/shm");
    return path.starts_with("/proc/") || path.starts_with("/sys/");
}

} // namespace

std::optional<Footprint> footprint_of(std::string_view trace, const std::string& program) {
    std::map<std::string_view, PathHistory> histories;
    histories[program].add(Access::launched);
    while (!trace.empty()) {
        const size_t end = trace.find('\0');
        if (end == std::string_view::npos || end < 2 ||
            !histories[trace.substr(1, end - 1)].add(static_cast<Access>(trace[0])))
            return std::nullopt;
        trace.remove_prefix(end + 1);
    }

    const auto is_in_own_folder = [&](const std::string& path) {
        const auto folder = histories.find(folder_of(path));
        return folder != histories.end() && folder->second.was_written;
    };
    Footprint footprint;
    for (const auto& [name, history] : histories) {
        std::string path(name);
        if (is_made_by_kernel(path) && matches_any(cache_tables().harmless_kernel_files, path))
            continue;
        if (is_made_by_kernel(path) || !history.settles_result())
            return std::nullopt;
        if (history.was_written) {
            footprint.outputs.push_back(std::move(path));
            continue;
        }
        // What is in a folder that the run has made follows from its other inputs.
        if (is_in_own_folder(path))
            continue;
        if (history.was_read)
            footprint.files_read.push_back(path);
        footprint.inputs.push_back({std::move(path), history.use()});
    }
    return footprint;
}

} // namespace cudacc
