#include "binary/fatbin.h"
#include "fuzz.h"

void read_untrusted(std::string_view bytes) {
    cudacc::common_architectures(cudacc::read_fatbins(bytes));
}
