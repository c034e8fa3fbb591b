#include "cache/file_states.h"

#include "binary/hash.h"
#include "util/files.h"
#include "util/nanoseconds.h"
#include "util/system.h"

#include <ctime>
#include <set>
#include <sys/stat.h>

namespace cudacc {
namespace {

constexpr off_t k_largest_hashed_file = 512 << 10;

// The latest time at which the inode may have changed. Some file systems round that down to two seconds.
int64_t last_change(const struct stat& status) {
    if (status.st_ctim.tv_nsec == 0)
        return nanoseconds(status.st_ctim) + 2 * k_nanoseconds_of_second;
    return nanoseconds(status.st_ctim);
}

// A new file in a folder sets both of its times. A new name for the folder sets only one.
bool was_moved_since(const std::string& folder, int64_t time) {
    struct stat status {};
    if (lstat(folder.c_str(), &status) != 0 || last_change(status) < time)
        return false;
    return S_ISLNK(status.st_mode) || nanoseconds(status.st_ctim) != nanoseconds(status.st_mtim);
}

} // namespace

std::string without_scratch_name(std::string text, const std::string& scratch) {
    return replace_all(std::move(text), file_name(scratch), "<scratch>");
}

int64_t file_clock_now() {
    // The kernel stamps files by this clock, which lags the precise one.
    timespec now{};
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return nanoseconds(now);
}

uint64_t FileStates::hash_of_contents(const std::string& path, uint64_t inode, int64_t changed_at) {
    const auto known = m_hashed.find(path);
    if (known != m_hashed.end() && known->second.inode == inode && known->second.changed_at == changed_at)
        return known->second.hash;
    // Within one tick of the clock, a file can change again and keep its time.
    const bool has_settled = changed_at < file_clock_now();
    const uint64_t hash = hash_of(System::real().read_or_empty(path).bytes);
    if (has_settled)
        m_hashed[path] = {inode, changed_at, hash};
    return hash;
}

uint64_t FileStates::state_of(const Input& input) {
    const std::string& path = input.path;
    struct stat status {};
    if (stat(path.c_str(), &status) != 0)
        return 0;
    const bool is_ours = path == m_scratch || is_in_scratch(path);

    uint64_t contents = 0;
    if (input.use == Input::Use::listed)
        contents = hash_of(join(list_folder(path), "/"));
    else if (!S_ISREG(status.st_mode))
        contents = 0;
    else if (is_ours)
        contents =
            hash_of(without_scratch_name(std::string(System::real().read_or_empty(path).bytes), m_scratch));
    else if (status.st_size <= k_largest_hashed_file)
        contents = hash_of_contents(path, status.st_ino, last_change(status));
    else
        contents = hash_of(fmt::format("{} {} {} {}", status.st_ino, status.st_size,
                                       nanoseconds(status.st_mtim), nanoseconds(status.st_ctim)));

    // A link may now lead to an equal file in another folder, beside other headers.
    std::string place;
    if (input.use != Input::Use::present && !is_ours)
        place = real_path(path);
    if (input.use == Input::Use::dated && !is_ours)
        contents ^= static_cast<uint64_t>(nanoseconds(status.st_mtim));
    return hash_of(fmt::format("{} {} {}", status.st_mode, place, contents)) | 1;
}

std::optional<uint64_t> FileStates::state_since(const Input& input, int64_t time) {
    const uint64_t state = state_of(input);
    if ((state == 0) != (input.use == Input::Use::missing))
        return std::nullopt;
    if (state == 0 || is_in_scratch(input.path))
        return state;

    struct stat file {};
    struct stat link {};
    if (stat(input.path.c_str(), &file) != 0 || lstat(input.path.c_str(), &link) != 0)
        return std::nullopt;
    // A pipe gives something else each time.
    if (!S_ISREG(file.st_mode) && !S_ISDIR(file.st_mode))
        return std::nullopt;
    // A folder changes with every file that a parallel job writes into it.
    const bool only_exists = S_ISDIR(file.st_mode) && input.use != Input::Use::listed;
    if (!only_exists && last_change(file) >= time)
        return std::nullopt;
    if (S_ISLNK(link.st_mode) && last_change(link) >= time)
        return std::nullopt;
    return state;
}

bool FileStates::has_folder_moved(const std::vector<Input>& inputs, int64_t time) const {
    std::set<std::string> folders;
    for (const Input& input : inputs) {
        if (is_in_scratch(input.path))
            continue;
        std::string folder = folder_of(input.path);
        while (folders.insert(folder).second)
            folder = folder_of(folder);
    }
    return std::ranges::any_of(folders,
                               [&](const std::string& folder) { return was_moved_since(folder, time); });
}

} // namespace cudacc
