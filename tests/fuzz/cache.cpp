#include "cache/remembered_run.h"
#include "fuzz.h"

void read_untrusted(std::string_view bytes) {
    cudacc::footprint_of(bytes, "/cc");
    cudacc::RememberedRun::decode(bytes, "s");
}
