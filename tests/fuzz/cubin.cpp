#include "binary/cubin.h"

#include "fuzz.h"

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    if (!is_cubin(bytes))
        return;
    const ObjectFile cubin({bytes});
    for (const Symbol& symbol : cubin.symbols())
        defines_alike(std::string(symbol.name), cubin, cubin);
}
