#include "repair/finding.h"

namespace cudacc {

Words shortened(Words lines, size_t limit) {
    if (lines.size() > limit + 1) {
        const size_t rest = lines.size() - limit;
        lines.resize(limit);
        lines.push_back(cat("and ", rest, " more"));
    }
    return lines;
}

} // namespace cudacc
