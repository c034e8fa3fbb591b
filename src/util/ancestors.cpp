#include "util/ancestors.h"

#include "util/files.h"
#include "util/process_tree.h"

#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

namespace cudacc {
namespace {

bool is_null_device(const struct stat& status) {
    return S_ISCHR(status.st_mode) && status.st_rdev == makedev(1, 3);
}

bool leads_to_null_device(const std::string& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 && is_null_device(status);
}

} // namespace

std::vector<Ancestor> ancestors(size_t limit) {
    std::vector<Ancestor> found;
    for (int process = getppid(); process > 0 && found.size() < limit;) {
        const std::string folder = fmt::format("/proc/{}", process);
        const std::string arguments = read_file(folder + "/cmdline").value_or("");
        found.push_back({.program = file_name(link_target(folder + "/exe")),
                         .arguments = split(arguments, std::string(1, '\0')),
                         .discards_errors = leads_to_null_device(folder + "/fd/2"),
                         .id = process});
        if (found.size() < limit)
            process = parent_of_process(process);
    }
    return found;
}

bool errors_are_discarded() {
    struct stat errors {};
    return fstat(STDERR_FILENO, &errors) == 0 && is_null_device(errors);
}

} // namespace cudacc
