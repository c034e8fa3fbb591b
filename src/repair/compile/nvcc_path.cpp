// An old Makefile names the nvcc of a toolkit that is no longer installed. The driver asks before
// the first run, since there is no compiler to give an error.
#include "repair/repairs.h"

namespace cudacc {

Findings replace_vanished_nvcc(const std::string& named, const std::string& installed) {
    if (installed.empty())
        return {};
    return {{.verdict = Verdict::repair,
             .name = "nvcc-path",
             .headline = cat("replaced ", named, " with ", installed),
             .evidence = {"that toolkit is not installed"},
             .permanent = "correct the toolkit's root in the build file"}};
}

} // namespace cudacc
