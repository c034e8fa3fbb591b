// The readers of a compiler's stderr, which arrives in pieces.
#include "driver/decisive_errors.h"
#include "driver/relay.h"
#include "fuzz.h"
#include "link/device_code.h"
#include "repair/age/host_code.h"

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    const Permissions may;
    DecisiveErrorWatch watch(may);
    Relay relay(Hold::errors, [](std::string_view) {});
    for (const std::string_view piece : {bytes.substr(0, bytes.size() / 2), bytes.substr(bytes.size() / 2)}) {
        watch.take(piece);
        relay.take(piece);
    }
    relay.release();
    parse_host_warnings(bytes);
    architectures_left_out(bytes);
    undefined_device_symbols(bytes);
}
