// Records which files a tool opens, looks for and writes.
//
// Where libc's function is one system call, the hook makes that call itself: an allocator such as cicc's
// opens files while it starts, and dlsym would wait for it for ever. So this library is preloaded last.
#include "trace/hooks.h"

#include <cstdarg>
#include <dirent.h>
#include <sys/stat.h>

using namespace cudacc;

namespace {

// What is only appended to is a log, and no part of the tool's result.
void trace_open(bool has_succeeded, int flags, const char* path, int folder) {
    const bool writes = (flags & O_ACCMODE) != O_RDONLY;
    const bool starts_empty = flags & (O_TRUNC | O_EXCL);
    if ((flags & O_ACCMODE) == O_WRONLY && (flags & O_APPEND) && has_succeeded)
        return;
    if (flags & O_DIRECTORY)
        trace_outcome(has_succeeded, Access::listed, path, folder);
    else if (!writes || !starts_empty)
        trace_outcome(has_succeeded, Access::read, path, folder);
    if (writes)
        trace_outcome(has_succeeded, Access::written, path, folder);
}

int open_at(int folder, const char* path, int flags, mode_t mode) {
    const auto descriptor = static_cast<int>(syscall(SYS_openat, folder, path, flags, mode));
    trace_open(descriptor >= 0, flags, path, folder);
    return descriptor;
}

mode_t mode_among(va_list rest, int flags) {
    if ((flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE)
        return va_arg(rest, mode_t);
    return 0;
}

FILE* traced_stream(FILE* stream, const char* path, const char* mode) {
    int flags = O_RDONLY;
    if (mode[0] == 'w')
        flags = O_WRONLY | O_TRUNC;
    else if (std::strchr(mode, '+'))
        flags = O_RDWR;
    else if (mode[0] == 'a')
        flags = O_WRONLY | O_APPEND;
    trace_open(stream != nullptr, flags, path, AT_FDCWD);
    return stream;
}

int traced(long result, Access access, const char* path, int folder = AT_FDCWD) {
    trace_outcome(result >= 0, access, path, folder);
    return static_cast<int>(result);
}

int stat_at(int folder, const char* path, void* status, int flags) {
    return traced(syscall(SYS_newfstatat, folder, path, status, flags), Access::seen, path, folder);
}

int access_at(int folder, const char* path, int mode, int flags) {
    return traced(call_next<int>("faccessat", folder, path, mode, flags), Access::seen, path, folder);
}

char* traced_real_path(char* real, const char* path) {
    trace_outcome(real != nullptr, Access::resolved, path);
    return real;
}

int traced_move(int result, int from_folder, const char* from, int to_folder, const char* to) {
    traced(result, Access::read, from, from_folder);
    traced(result, Access::written, from, from_folder);
    return traced(result, Access::written, to, to_folder);
}

} // namespace

#define CUDACC_HOOK_OPEN(name, folder, ...)                                                                  \
    CUDACC_HOOK(int, name, (__VA_ARGS__, int flags, ...)) {                                                  \
        va_list rest;                                                                                        \
        va_start(rest, flags);                                                                               \
        const mode_t mode = mode_among(rest, flags);                                                         \
        va_end(rest);                                                                                        \
        return open_at(folder, path, flags, mode);                                                           \
    }

CUDACC_HOOK_OPEN(open, AT_FDCWD, const char* path)
CUDACC_HOOK_OPEN(openat, folder, int folder, const char* path)

// What _FORTIFY_SOURCE makes of those.
CUDACC_HOOK(int, __open_2, (const char* path, int flags)) {
    return open_at(AT_FDCWD, path, flags, 0);
}

CUDACC_HOOK(int, __openat_2, (int folder, const char* path, int flags)) {
    return open_at(folder, path, flags, 0);
}

CUDACC_HOOK(int, creat, (const char* path, mode_t mode)) {
    return open_at(AT_FDCWD, path, O_WRONLY | O_CREAT | O_TRUNC, mode);
}

CUDACC_HOOK(FILE*, fopen, (const char* path, const char* mode)) {
    return traced_stream(call_next<FILE*>("fopen", path, mode), path, mode);
}

CUDACC_HOOK(FILE*, freopen, (const char* path, const char* mode, FILE* stream)) {
    return traced_stream(call_next<FILE*>("freopen", path, mode, stream), path, mode);
}

CUDACC_HOOK(DIR*, opendir, (const char* path)) {
    DIR* folder = call_next<DIR*>("opendir", path);
    trace_outcome(folder != nullptr, Access::listed, path);
    return folder;
}

CUDACC_HOOK(int, stat, (const char* path, void* status)) {
    return stat_at(AT_FDCWD, path, status, 0);
}

CUDACC_HOOK(int, lstat, (const char* path, void* status)) {
    return stat_at(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}

CUDACC_HOOK(int, fstatat, (int folder, const char* path, void* status, int flags)) {
    return stat_at(folder, path, status, flags);
}

// What those are called in a program that was built for a glibc before 2.33.
CUDACC_HOOK(int, __xstat, (int /*version*/, const char* path, void* status)) {
    return stat_at(AT_FDCWD, path, status, 0);
}

CUDACC_HOOK(int, __lxstat, (int /*version*/, const char* path, void* status)) {
    return stat_at(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}

CUDACC_HOOK(int, __fxstatat, (int /*version*/, int folder, const char* path, void* status, int flags)) {
    return stat_at(folder, path, status, flags);
}

CUDACC_HOOK(int, statx, (int folder, const char* path, int flags, unsigned mask, void* status)) {
    return traced(call_next<int>("statx", folder, path, flags, mask, status), Access::seen, path, folder);
}

CUDACC_HOOK(int, access, (const char* path, int mode)) {
    return traced(syscall(SYS_faccessat, AT_FDCWD, path, mode), Access::seen, path);
}

CUDACC_HOOK(int, faccessat, (int folder, const char* path, int mode, int flags)) {
    return access_at(folder, path, mode, flags);
}

CUDACC_HOOK(int, eaccess, (const char* path, int mode)) {
    return access_at(AT_FDCWD, path, mode, AT_EACCESS);
}

CUDACC_HOOK(ssize_t, readlink, (const char* path, char* target, size_t size)) {
    const long length = syscall(SYS_readlinkat, AT_FDCWD, path, target, size);
    // That is how clang learns the real path of a file that it has opened.
    constexpr char descriptors[] = "/proc/self/fd/";
    if (length < 0 || std::strncmp(path, descriptors, sizeof descriptors - 1) != 0)
        return traced(length, Access::resolved, path);
    char real[PATH_MAX];
    std::snprintf(real, sizeof real, "%.*s", static_cast<int>(length), target);
    return traced(length, Access::resolved, real);
}

// dlsym may give the oldest version of realpath, which cannot allocate its result.
CUDACC_HOOK(char*, realpath, (const char* path, char* real)) {
    if (!real)
        return traced_real_path(call_next<char*>("canonicalize_file_name", path), path);
    return traced_real_path(call_next<char*>("realpath", path, real), path);
}

CUDACC_HOOK(char*, __realpath_chk, (const char* path, char* real, size_t /*size*/)) {
    return realpath_hook(path, real);
}

CUDACC_HOOK(int, chdir, (const char* path)) {
    // It is named from the folder that is left.
    struct stat status {};
    stat_at(AT_FDCWD, path, &status, 0);
    return static_cast<int>(syscall(SYS_chdir, path));
}

CUDACC_HOOK(int, mkstemp, (char* name)) {
    return traced(call_next<int>("mkstemp", name), Access::written, name);
}

CUDACC_HOOK(int, mkstemps, (char* name, int suffix_length)) {
    return traced(call_next<int>("mkstemps", name, suffix_length), Access::written, name);
}

CUDACC_HOOK(int, mkostemp, (char* name, int flags)) {
    return traced(call_next<int>("mkostemp", name, flags), Access::written, name);
}

CUDACC_HOOK(int, mkdir, (const char* path, mode_t mode)) {
    return traced(syscall(SYS_mkdirat, AT_FDCWD, path, mode), Access::written, path);
}

CUDACC_HOOK(int, unlink, (const char* path)) {
    return traced(syscall(SYS_unlinkat, AT_FDCWD, path, 0), Access::written, path);
}

CUDACC_HOOK(int, rename, (const char* from, const char* to)) {
    return traced_move(call_next<int>("rename", from, to), AT_FDCWD, from, AT_FDCWD, to);
}

CUDACC_HOOK(int, renameat, (int from_folder, const char* from, int to_folder, const char* to)) {
    const int result = call_next<int>("renameat", from_folder, from, to_folder, to);
    return traced_move(result, from_folder, from, to_folder, to);
}

CUDACC_HOOK(int, renameat2,
            (int from_folder, const char* from, int to_folder, const char* to, unsigned flags)) {
    const int result = call_next<int>("renameat2", from_folder, from, to_folder, to, flags);
    return traced_move(result, from_folder, from, to_folder, to);
}

// The cache could not make a link again.
CUDACC_HOOK(int, link, (const char* from, const char* to)) {
    give_up_trace();
    return call_next<int>("link", from, to);
}

CUDACC_HOOK(int, linkat, (int from_folder, const char* from, int to_folder, const char* to, int flags)) {
    give_up_trace();
    return call_next<int>("linkat", from_folder, from, to_folder, to, flags);
}

CUDACC_HOOK(int, symlink, (const char* target, const char* path)) {
    give_up_trace();
    return call_next<int>("symlink", target, path);
}

CUDACC_HOOK(int, symlinkat, (const char* target, int folder, const char* path)) {
    give_up_trace();
    return call_next<int>("symlinkat", target, folder, path);
}

// On a 64-bit machine these are the same functions.
#define CUDACC_SAME_AS(name, other) __asm__(".globl " #name "\n.set " #name ", " #other);
CUDACC_SAME_AS(open64, open)
CUDACC_SAME_AS(openat64, openat)
CUDACC_SAME_AS(__open64_2, __open_2)
CUDACC_SAME_AS(__openat64_2, __openat_2)
CUDACC_SAME_AS(creat64, creat)
CUDACC_SAME_AS(fopen64, fopen)
CUDACC_SAME_AS(freopen64, freopen)
CUDACC_SAME_AS(stat64, stat)
CUDACC_SAME_AS(lstat64, lstat)
CUDACC_SAME_AS(fstatat64, fstatat)
CUDACC_SAME_AS(__xstat64, __xstat)
CUDACC_SAME_AS(__lxstat64, __lxstat)
CUDACC_SAME_AS(__fxstatat64, __fxstatat)
CUDACC_SAME_AS(euidaccess, eaccess)
CUDACC_SAME_AS(mkstemp64, mkstemp)
CUDACC_SAME_AS(mkstemps64, mkstemps)
CUDACC_SAME_AS(mkostemp64, mkostemp)
