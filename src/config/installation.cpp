#include "config/installation.h"

#include "util/error.h"
#include "util/files.h"

#include <sys/auxv.h>

namespace cudacc {

const std::string& own_program() {
    static const std::string path = [] {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel passes the address as a number
        const char* started_as = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
        const std::string running = link_target("/proc/self/exe");
        return running.starts_with("/proc/") ? real_path(started_as) : running;
    }();
    return path;
}

std::string installed_file(const std::string& name) {
    std::string path = cat(folder_of(folder_of(own_program())), "/lib/cudacc/", name);
    if (!is_file(path))
        throw Error(cat("the installation is incomplete: ", path, " is missing"));
    return path;
}

} // namespace cudacc
