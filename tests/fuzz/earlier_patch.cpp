// No patch has other changes than its own.
#include "fuzz.h"
#include "wrap/patch_file.h"

#include <cstdlib>

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    has_other_changes(bytes.substr(0, bytes.size() / 2), bytes);
    if (has_other_changes(bytes, bytes))
        std::abort();
}
