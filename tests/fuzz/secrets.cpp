// The filters that every message passes.
#include "util/secrets.h"
#include "fuzz.h"
#include "util/quoting.h"

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    without_secrets(std::string(bytes));
    words_without_secrets(split(bytes, "\n"));
    printable(without_escape_codes(bytes));
}
