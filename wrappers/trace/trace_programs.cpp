// Records which programs a tool starts, and which of them the library has reached. It gives the trace up when
// a program asks for something that is no file.
#include "trace/hooks.h"

#include "preload/lookup.h"

#include <ctime>
#include <link.h>
#include <spawn.h>
#include <sys/auxv.h>
#include <sys/socket.h>

using namespace cudacc;

namespace {

using Strings = char* const*;

// `env -i` empties its own environment before it launches a program.
const char* g_trace_at_start = nullptr;

int trace_library(dl_phdr_info* library, size_t /*size*/, void* /*data*/) {
    // The program and the kernel's vDSO have no path here.
    if (std::strchr(library->dlpi_name, '/'))
        trace_access(Access::read, library->dlpi_name);
    return 0;
}

// For a script, the path that was launched is not that of the running program.
__attribute__((constructor)) void trace_start() {
    g_trace_at_start = std::getenv(k_trace_variable);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the kernel passes it
    trace_access(Access::started, reinterpret_cast<const char*>(getauxval(AT_EXECFN)));
    char program[PATH_MAX] = {};
    if (syscall(SYS_readlinkat, AT_FDCWD, "/proc/self/exe", program, sizeof program - 1) > 0)
        trace_access(Access::read, program);
    dl_iterate_phdr(trace_library, nullptr);
}

__attribute__((destructor)) void trace_plug_ins() {
    dl_iterate_phdr(trace_library, nullptr);
}

bool keeps_tracing(Strings environment) {
    const char* libraries = value_in(environment, "LD_PRELOAD");
    return value_in(environment, k_trace_variable) && libraries && std::strstr(libraries, k_trace_library);
}

// A shell tries each folder of PATH in turn, so the program may be missing.
void trace_launch(const char* path, Strings environment) {
    if (!keeps_tracing(environment))
        give_up_trace(g_trace_at_start);
    else if (is_executable_file(path))
        trace_access(Access::launched, path);
}

// libc's own search of PATH goes past the hooks. This one does not.
void trace_launch_from_path(const char* name, Strings environment) {
    char path[PATH_MAX];
    if (std::strchr(name, '/'))
        trace_launch(name, environment);
    else if (find_on_path(name, std::getenv("PATH"), path))
        trace_launch(path, environment);
    else
        give_up_trace(g_trace_at_start);
}

} // namespace

CUDACC_HOOK(int, execve, (const char* path, Strings argv, Strings environment)) {
    trace_launch(path, environment);
    return static_cast<int>(syscall(SYS_execve, path, argv, environment));
}

CUDACC_HOOK(int, execv, (const char* path, Strings argv)) {
    return execve_hook(path, argv, environ);
}

CUDACC_HOOK(int, execvpe, (const char* name, Strings argv, Strings environment)) {
    trace_launch_from_path(name, environment);
    return call_next<int>("execvpe", name, argv, environment);
}

CUDACC_HOOK(int, execvp, (const char* name, Strings argv)) {
    return execvpe_hook(name, argv, environ);
}

CUDACC_HOOK(int, posix_spawn,
            (pid_t * child, const char* path, const posix_spawn_file_actions_t* actions,
             const posix_spawnattr_t* attributes, Strings argv, Strings environment)) {
    trace_launch(path, environment);
    return call_next<int>("posix_spawn", child, path, actions, attributes, argv, environment);
}

CUDACC_HOOK(int, posix_spawnp,
            (pid_t * child, const char* name, const posix_spawn_file_actions_t* actions,
             const posix_spawnattr_t* attributes, Strings argv, Strings environment)) {
    trace_launch_from_path(name, environment);
    return call_next<int>("posix_spawnp", child, name, actions, attributes, argv, environment);
}

CUDACC_HOOK(int, system, (const char* command)) {
    trace_launch("/bin/sh", environ);
    return call_next<int>("system", command);
}

CUDACC_HOOK(FILE*, popen, (const char* command, const char* mode)) {
    trace_launch("/bin/sh", environ);
    return call_next<FILE*>("popen", command, mode);
}

// A server, such as sccache's or distcc's, reads what we cannot see.
CUDACC_HOOK(int, connect, (int socket, const sockaddr* address, socklen_t length)) {
    give_up_trace();
    return call_next<int>("connect", socket, address, length);
}

// A preprocessor calls these only for __DATE__, __TIME__ and __TIMESTAMP__, and so does `date` in a script.
CUDACC_HOOK(tm*, localtime, (const time_t* time)) {
    give_up_trace();
    return call_next<tm*>("localtime", time);
}

CUDACC_HOOK(tm*, localtime_r, (const time_t* time, tm* fields)) {
    give_up_trace();
    return call_next<tm*>("localtime_r", time, fields);
}
