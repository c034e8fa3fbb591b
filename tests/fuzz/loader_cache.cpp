#include "binary/loader_cache.h"
#include "fuzz.h"

void read_untrusted(std::string_view bytes) {
    cudacc::LoaderCache({bytes}).paths_of("libc.so.6");
}
