#include "command/newer_options.h"
#include "fuzz.h"

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    learn_nvcc_options(bytes);
}
