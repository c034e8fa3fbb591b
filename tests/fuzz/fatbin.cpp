#include "binary/fatbin.h"
#include "fuzz.h"

void read_untrusted(std::string_view bytes) {
    const std::vector<cudacc::Fatbin> fatbins = cudacc::read_fatbins(bytes);
    cudacc::common_architectures(fatbins);
    cudacc::makers_of(fatbins);
    cudacc::unpacked_codes_in(bytes);
}
