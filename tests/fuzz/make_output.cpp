#include "buildfile/make_output.h"
#include "fuzz.h"

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    const std::string text(bytes);
    read_make_dry_run(text, "/project");
    read_make_databases(text);
    target_without_rule(text);
}
