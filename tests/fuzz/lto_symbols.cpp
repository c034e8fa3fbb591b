#include "binary/lto_symbols.h"
#include "fuzz.h"

void read_untrusted(std::string_view bytes) {
    cudacc::read_gcc_lto_symbols(bytes, bytes.substr(bytes.size() / 2));
}
