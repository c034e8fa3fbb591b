#include "cache/remembered_run.h"
#include "cache/store.h"
#include "catch.h"
#include "util/files.h"
#include "util/scratch.h"

#include <filesystem>
#include <random>

using namespace cudacc;

namespace {

using Use = Input::Use;

// Each record is a letter and a path. The program is /cc.
std::optional<Footprint> footprint_from(const Strings& records) {
    const std::string end(1, '\0');
    return footprint_of("a/cc" + end + join(records, end) + end, "/cc");
}

std::string random_bytes(size_t size, unsigned seed) {
    std::mt19937 random(seed);
    std::string bytes(size, '\0');
    std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
    return bytes;
}

} // namespace

TEST_CASE("a footprint tells inputs from outputs") {
    const std::optional<Footprint> footprint =
        footprint_from({"m/a.h", "s/b.h", "r/b.h", "l/dir", "m/tmp/t", "w/tmp/t", "r/tmp/t", "r/dev/null"});
    REQUIRE(footprint);
    CHECK(footprint->inputs ==
          std::vector<Input>{
              {"/a.h", Use::missing}, {"/b.h", Use::present}, {"/cc", Use::present}, {"/dir", Use::listed}});
    CHECK(footprint->outputs == Strings{"/tmp/t"});
}

TEST_CASE("what is in a folder that the run has made is no input") {
    const std::optional<Footprint> footprint =
        footprint_from({"w/tmp/own", "r/tmp/own/copy", "m/tmp/own/other", "r/tmp/a.h", "s/tmp/b.h"});
    REQUIRE(footprint);
    CHECK(mapped(footprint->inputs, &Input::path) == Strings{"/cc", "/tmp/a.h", "/tmp/b.h"});
    CHECK(footprint->files_read == Strings{"/tmp/a.h"});
}

TEST_CASE("a trace that does not settle the result has no footprint") {
    CHECK(footprint_from({"x/as", "a/as"}));
    CHECK_FALSE(footprint_from({"x/as"}));
    CHECK_FALSE(footprint_from({"r/lib.a", "w/lib.a"}));
    CHECK_FALSE(footprint_from({"m/a.h", "r/a.h"}));
    CHECK_FALSE(footprint_from({"r/dev/nvidiactl"}));
    CHECK_FALSE(footprint_from({"r/proc/uptime"}));
    CHECK_FALSE(footprint_from({"?/a.h"}));
    CHECK_FALSE(footprint_of("", "/cc"));
    CHECK_FALSE(footprint_of("a/cc", "/cc"));
}

TEST_CASE("a remembered run comes back whole, in today's scratch folder, or not at all") {
    const RememberedRun run{"cudacc-OLD",
                            {{.code = 2}, "/cudacc-OLD/a.c", "error"},
                            {{{"/cudacc-OLD/a.c", Use::present}, 7}},
                            {{"/cudacc-OLD/a.o", "in cudacc-OLD"}, {"/cudacc-OLD/gone", std::nullopt}}};
    const std::string bytes = run.encoded();
    const std::optional<RememberedRun> read = RememberedRun::decode(bytes, "cudacc-NEW");
    REQUIRE(read);
    CHECK(read->encoded() == replace_all(bytes, "OLD", "NEW"));
    CHECK(read->outputs[0].bytes == "in cudacc-NEW");
    CHECK_FALSE(RememberedRun::decode(bytes, "cudacc-LONGER"));
    for (size_t size = 0; size < bytes.size(); size++)
        CHECK_FALSE(RememberedRun::decode(bytes.substr(0, size), "cudacc-NEW"));
}

TEST_CASE("the store stays within its size") {
    const Scratch scratch;
    constexpr size_t most_bytes = 16 * (300 << 10);
    const Store store(scratch.file("store"), most_bytes);
    const std::string value = random_bytes(70 << 10, 1);
    for (int i = 0; i < 200; i++)
        store.put(std::to_string(i), value);
    CHECK(store.get("199") == value);

    size_t total = 0;
    for (const std::string& path : files_below(scratch.path()))
        total += std::filesystem::file_size(path);
    CHECK(total <= most_bytes);
    CHECK(total > most_bytes / 2);

    store.put("large", random_bytes(200 << 10, 2));
    CHECK_FALSE(store.get("large"));
}

TEST_CASE("the store does not believe a changed byte") {
    const Scratch scratch;
    const Store store(scratch.file("store"));
    const std::string value = random_bytes(100, 3);
    store.put("key", value);
    const std::string path = files_below(scratch.path()).at(0);
    const std::string stored = *read_file(path);
    for (size_t i = 0; i < stored.size(); i++) {
        std::string damaged = stored;
        damaged[i] ^= 0x55;
        write_file(path, damaged);
        CHECK(store.get("key").value_or(value) == value);
    }
}
