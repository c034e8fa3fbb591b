#include "catch.h"
#include "settings/settings.h"
#include "util/error.h"
#include "util/files.h"
#include "util/scratch.h"

using namespace cudacc;

TEST_CASE("a stray character in a settings file is an error like any other") {
    const Scratch scratch;
    for (const char* text : {"\uFEF7e = 1", "\u00E9 = 1", "quiet = true \u00E9", "[!", "gpus = [}"}) {
        CAPTURE(text);
        write_file(scratch.file("config.toml"), text);
        Settings settings;
        CHECK_THROWS_AS(read_settings(settings, scratch.file("config.toml")), Error);
    }
}

TEST_CASE("a string of a settings file may go on with any letter after a backslash") {
    const Scratch scratch;
    write_file(scratch.file("config.toml"), "nvcc = \"\"\"/\\\n  \u00E9/nvcc\"\"\"");
    Settings settings;
    read_settings(settings, scratch.file("config.toml"));
    CHECK(settings.nvcc == "/\u00E9/nvcc");
}
