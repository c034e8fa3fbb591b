/* The part of new_symbols.c for stat and its kin. It is a file of its own, so that only their callers link
 * it. libcudacc-trace.so defines __fxstatat, and GNU ld writes an empty dynamic symbol if a library also
 * refers to another version of a name that it defines. */
#include "use_version.h"

#include <fcntl.h>

/* Before glibc 2.33, the stat family were inline functions that also passed the struct's version. All go to
 * __fxstatat, since our libraries hook __xstat. */
enum { k_stat_version = 1 };
struct stat;
int old___fxstatat(int version, int folder, const char* path, struct stat* status, int flags);
int old___fxstat(int version, int descriptor, struct stat* status);
USE_VERSION(__fxstatat, "GLIBC_2.4");
USE_VERSION(__fxstat, "GLIBC_2.2.5");

int __wrap_fstatat(int folder, const char* path, struct stat* status, int flags) {
    return old___fxstatat(k_stat_version, folder, path, status, flags);
}

int __wrap_stat(const char* path, struct stat* status) {
    return __wrap_fstatat(AT_FDCWD, path, status, 0);
}

int __wrap_lstat(const char* path, struct stat* status) {
    return __wrap_fstatat(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}

int __wrap_fstat(int descriptor, struct stat* status) {
    return old___fxstat(k_stat_version, descriptor, status);
}
