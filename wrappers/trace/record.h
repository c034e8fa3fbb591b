// The file through which libcudacc-trace.so tells cudacc what a tool has looked at. It must need nothing of
// the C++ runtime, and allocate nothing: a hook may run after vfork, or inside malloc.
//
// A record is the letter of an Access, an absolute path, and a zero byte. Each is one append, so the tool's
// processes need no lock. Whoever cannot write a record removes the file: a trace is whole, or it is gone.
#pragma once

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace cudacc {

// Names the file. Without it the library records nothing.
constexpr const char* k_trace_variable = "CUDACC_TRACE";
constexpr const char* k_trace_library = "libcudacc-trace.so";

enum class Access : char {
    missing = 'm',  // it was looked for, and is not there
    seen = 's',     // it is there
    resolved = 'p', // it is there, and the tool knows where its links lead
    read = 'r',     // a file, or a library that is loaded
    listed = 'l',   // a folder
    written = 'w',  // made, changed or removed
    launched = 'x', // a program that is about to start
    started = 'a',  // a program that has started with the library
};

// For a tool whose result depends on more than files, such as the clock or a server.
inline void give_up_trace(const char* trace = std::getenv(k_trace_variable)) {
    const int old_errno = errno;
    if (trace)
        syscall(SYS_unlinkat, AT_FDCWD, trace, 0);
    errno = old_errno;
}

// Writes the path of an open folder, or with AT_FDCWD, of the working folder.
inline bool name_folder(int folder, char* path) {
    if (folder == AT_FDCWD)
        return syscall(SYS_getcwd, path, PATH_MAX) > 0;
    char link[sizeof "/proc/self/fd/-2147483648"];
    std::snprintf(link, sizeof link, "/proc/self/fd/%d", folder);
    const long length = syscall(SYS_readlinkat, AT_FDCWD, link, path, PATH_MAX - 1);
    if (length > 0)
        path[length] = '\0';
    return length > 0;
}

// It makes the system calls itself, since libc's functions for them are hooked.
inline bool append_record(const char* trace, Access access, const char* path, int folder) {
    char record[2 * PATH_MAX + 2];
    char* end = record;
    *end++ = static_cast<char>(access);
    if (path[0] != '/') {
        if (!name_folder(folder, end))
            return false;
        end = stpcpy(end + std::strlen(end), "/");
    }
    if (std::strlen(path) >= PATH_MAX)
        return false;
    end = stpcpy(end, path) + 1;

    const long descriptor = syscall(SYS_openat, AT_FDCWD, trace, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    const bool is_written = syscall(SYS_write, descriptor, record, end - record) == end - record;
    return syscall(SYS_close, descriptor) == 0 && is_written;
}

// A relative path starts at the folder. Leaves errno as it is.
inline void trace_access(Access access, const char* path, int folder = AT_FDCWD) {
    const char* trace = std::getenv(k_trace_variable);
    if (!trace || !path || !*path)
        return;
    const int old_errno = errno;
    if (!append_record(trace, access, path, folder))
        give_up_trace();
    errno = old_errno;
}

} // namespace cudacc
