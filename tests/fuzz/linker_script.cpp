#include "binary/linker_script.h"
#include "fuzz.h"

void read_untrusted(std::string_view bytes) {
    cudacc::read_linker_script(bytes, {});
}
