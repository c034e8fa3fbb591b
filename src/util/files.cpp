#include "util/files.h"

#include "util/console.h"
#include "util/error.h"
#include "util/nanoseconds.h"

#include <array>
#include <cerrno>
#include <cstring>
#include <dirent.h>
#include <fcntl.h>
#include <filesystem>
#include <glob.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cudacc {
namespace fs = std::filesystem;
namespace {

mode_t type_of(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0)
        return 0;
    return status.st_mode & S_IFMT;
}

void write_with(int flags, mode_t mode, const std::string& path, std::string_view text) {
    const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, mode);
    if (descriptor < 0)
        throw Error(system_failure("write", path));
    flock(descriptor, LOCK_EX);
    const off_t old_size = lseek(descriptor, 0, SEEK_END);
    if (write_all(descriptor, text)) {
        close(descriptor);
        return;
    }
    const std::string failure = system_failure("write", path);
    // Half a line would spoil the next writer's too.
    [[maybe_unused]] const int restored = ftruncate(descriptor, old_size);
    close(descriptor);
    throw Error(failure);
}

} // namespace

std::string real_path(const std::string& path) {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    if (error)
        return fs::absolute(path, error).lexically_normal();
    return real;
}

std::string link_target(std::string path) {
    constexpr int most_links = 40;
    std::error_code error;
    for (int links = 0; links < most_links; links++) {
        const fs::path target = fs::read_symlink(path, error);
        if (error)
            break;
        path = in_folder(folder_of(path), target.native());
    }
    return path;
}

std::string tidy_path(const std::string& path) {
    std::error_code error;
    std::string tidy = fs::absolute(path, error).lexically_normal();
    if (tidy.size() > 1 && tidy.back() == '/')
        tidy.pop_back();
    if (same_file(tidy, path) || !exists(path))
        return tidy;
    return real_path(path);
}

std::string relative_path(const std::string& path, const std::string& base) {
    return fs::path(real_path(path)).lexically_relative(real_path(base));
}

std::string working_folder() {
    std::error_code error;
    return fs::current_path(error);
}

bool exists(const std::string& path) {
    return type_of(path) != 0;
}

bool is_file(const std::string& path) {
    return type_of(path) == S_IFREG;
}

bool is_folder(const std::string& path) {
    return type_of(path) == S_IFDIR;
}

bool is_pipe(const std::string& path) {
    return type_of(path) == S_IFIFO;
}

bool is_program(const std::string& path) {
    return is_file(path) && access(path.c_str(), X_OK) == 0;
}

bool same_file(const std::string& first, const std::string& second) {
    struct stat a {};
    struct stat b {};
    return stat(first.c_str(), &a) == 0 && stat(second.c_str(), &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool is_among(const std::string& path, const Strings& paths) {
    return std::ranges::any_of(
        paths, [&](const std::string& other) { return path == other || same_file(path, other); });
}

int64_t modification_time(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0)
        return 0;
    return nanoseconds(status.st_mtim);
}

int64_t current_time() {
    timespec now{};
    clock_gettime(CLOCK_REALTIME, &now);
    return nanoseconds(now);
}

bool is_unchanged_since(const std::string& path, int64_t time) {
    struct stat file {};
    struct stat link {};
    return stat(path.c_str(), &file) == 0 && lstat(path.c_str(), &link) == 0 &&
           std::max(nanoseconds(file.st_ctim), nanoseconds(link.st_ctim)) <= time;
}

// std::filesystem would take each of /usr/lib's thousands of paths apart.
Strings list_folder(const std::string& folder) {
    DIR* const stream = opendir(folder.c_str());
    if (!stream)
        return {};
    Strings names;
    while (const dirent* entry = readdir(stream))
        if (!is_one_of(std::string_view(entry->d_name), ".", ".."))
            names.emplace_back(entry->d_name);
    closedir(stream);
    std::ranges::sort(names);
    return names;
}

Strings files_below(const std::string& folder) {
    Strings files;
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
    for (; !error && entry != end(entry); entry.increment(error))
        if (std::error_code ignored; fs::is_regular_file(entry->symlink_status(ignored)))
            files.push_back(entry->path());
    std::ranges::sort(files);
    return files;
}

Strings expand_wildcard(const std::string& wildcard) {
    glob_t found{};
    glob(wildcard.c_str(), GLOB_NOSORT, nullptr, &found);
    Strings paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    globfree(&found);
    std::ranges::sort(paths, [](const std::string& a, const std::string& b) {
        return strverscmp(a.c_str(), b.c_str()) > 0;
    });
    return paths;
}

std::optional<std::string> read_file(const std::string& path, size_t limit) {
    if (!is_file(path))
        return std::nullopt;
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return std::nullopt;
    std::string text;
    std::array<char, 16384> block{};
    ssize_t count = 0;
    while (text.size() <= limit) {
        count = read(descriptor, block.data(), block.size());
        if (count <= 0)
            break;
        text.append(block.data(), static_cast<size_t>(count));
    }
    close(descriptor);
    if (text.size() > limit)
        throw Error(fmt::format("{} is larger than {} MiB", path, limit >> 20));
    if (count < 0)
        return std::nullopt;
    return text;
}

void write_file(const std::string& path, std::string_view text) {
    write_with(O_TRUNC, 0666, path, text);
}

void append_to_file(const std::string& path, std::string_view text) {
    // The log and the report hold commands.
    write_with(O_APPEND, 0600, path, text);
}

void make_link(const std::string& target, const std::string& link) {
    if (symlink(target.c_str(), link.c_str()) != 0)
        throw Error(system_failure("create", link));
}

void move_file(const std::string& from, const std::string& to) {
    if (rename(from.c_str(), to.c_str()) != 0)
        throw Error(system_failure("write", to));
}

bool make_private_folder(const std::string& path) {
    std::error_code ignored;
    fs::create_directories(folder_of(path), ignored);
    return mkdir(path.c_str(), 0700) == 0 || is_folder(path);
}

void remove_file(const std::string& path) {
    if (is_file(path))
        unlink(path.c_str());
}

std::string system_failure(std::string_view action, std::string_view path) {
    const std::string cause = std::strerror(errno);
    return fmt::format("cannot {} {}: {}", action, path, cause);
}

} // namespace cudacc
