// What the two files of libcudacc-trace.so share. cache/footprint.h says what the library is for.
#pragma once

#include "trace/record.h"

#include <dlfcn.h>

// Defines a function of libc. Its headers may define or rename the name, so the symbol comes from a label.
#define CUDACC_HOOK(Result, name, parameters)                                                                \
    Result name##_hook parameters __asm__(#name);                                                            \
    Result name##_hook parameters

namespace cudacc {

// Calls libc's function of that name.
template <class Result, class... Arguments>
Result call_next(const char* name, Arguments... arguments) {
    return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

// After a call that has set errno if it failed.
inline void trace_outcome(bool has_succeeded, Access access, const char* path, int folder = AT_FDCWD) {
    if (has_succeeded)
        trace_access(access, path, folder);
    else if (errno == ENOENT || errno == ENOTDIR)
        trace_access(Access::missing, path, folder);
    else if (errno == EACCES || errno == EEXIST || errno == EINVAL || errno == EISDIR || errno == ENXIO)
        trace_access(Access::seen, path, folder);
    else
        give_up_trace();
}

} // namespace cudacc
