#include "settings/settings.h"
#include "fuzz.h"
#include "util/files.h"
#include "util/scratch.h"

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    static const Scratch scratch;
    write_file(scratch.file("config.toml"), bytes);
    Settings settings;
    read_settings(settings, scratch.file("config.toml"));
}
