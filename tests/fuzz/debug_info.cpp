#include "binary/debug_info.h"
#include "binary/layouts.h"
#include "fuzz.h"

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    const DebugInfo info(bytes);
    info.function("area");
    info.variable("unit");
    read_layouts(bytes);
}
