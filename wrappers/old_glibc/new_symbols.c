/* Lets a file that is built with today's glibc run with glibc 2.28, which RHEL 8 and its kin have.
 *
 * The linker binds each call to the newest version of its symbol, and an older loader refuses a file that
 * names a version that it lacks. Few symbols are that new, and glibc still exports what each has replaced.
 * So each __wrap_NAME below does NAME's work with an old symbol, and cmake/OldGlibc.cmake has the linker send
 * the calls there. A library may still export a hook of the same NAME.
 *
 * If scripts/check-glibc names a symbol, add it here. The versions are those of x86-64. */
#include "use_version.h"

#include <stdarg.h>
#include <stddef.h>

/* glibc 2.34 moved these from libdl to libc. The old version is found in whichever has it. */
void* old_dlopen(const char* path, int flags);
void* old_dlsym(void* library, const char* name);
void* old_dlvsym(void* library, const char* name, const char* version);
int old_dlinfo(void* library, int request, void* answer);
int old_dladdr(const void* address, void* answer);
int old_dlclose(void* library);
char* old_dlerror(void);
USE_VERSION(dlopen, "GLIBC_2.2.5");
USE_VERSION(dlsym, "GLIBC_2.2.5");
USE_VERSION(dlvsym, "GLIBC_2.2.5");
USE_VERSION(dlinfo, "GLIBC_2.3.3");
USE_VERSION(dladdr, "GLIBC_2.2.5");
USE_VERSION(dlclose, "GLIBC_2.2.5");
USE_VERSION(dlerror, "GLIBC_2.2.5");

void* __wrap_dlopen(const char* path, int flags) {
    return old_dlopen(path, flags);
}

/* RTLD_NEXT starts behind the caller's file, which is also this function's. */
void* __wrap_dlsym(void* library, const char* name) {
    return old_dlsym(library, name);
}

void* __wrap_dlvsym(void* library, const char* name, const char* version) {
    return old_dlvsym(library, name, version);
}

int __wrap_dlinfo(void* library, int request, void* answer) {
    return old_dlinfo(library, request, answer);
}

int __wrap_dladdr(const void* address, void* answer) {
    return old_dladdr(address, answer);
}

int __wrap_dlclose(void* library) {
    return old_dlclose(library);
}

char* __wrap_dlerror(void) {
    return old_dlerror();
}

/* Since glibc 2.38, the headers rename these for C++. The new ones differ only in reading 0b as binary. */
long old_strtol(const char* text, char** end, int base);
unsigned long old_strtoul(const char* text, char** end, int base);
int old___isoc99_vsscanf(const char* text, const char* format, va_list results);
USE_VERSION(strtol, "GLIBC_2.2.5");
USE_VERSION(strtoul, "GLIBC_2.2.5");
USE_VERSION(__isoc99_vsscanf, "GLIBC_2.7");

long __wrap___isoc23_strtol(const char* text, char** end, int base) {
    return old_strtol(text, end, base);
}

long long __wrap___isoc23_strtoll(const char* text, char** end, int base) {
    return old_strtol(text, end, base);
}

unsigned long __wrap___isoc23_strtoul(const char* text, char** end, int base) {
    return old_strtoul(text, end, base);
}

unsigned long long __wrap___isoc23_strtoull(const char* text, char** end, int base) {
    return old_strtoul(text, end, base);
}

int __wrap___isoc23_sscanf(const char* text, const char* format, ...) {
    va_list results;
    va_start(results, format);
    const int count = old___isoc99_vsscanf(text, format, results);
    va_end(results);
    return count;
}
