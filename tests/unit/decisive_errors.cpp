#include "driver/decisive_errors.h"
#include "catch.h"

using namespace cudacc;

namespace {

constexpr const char* k_demand_of_torch =
    "#error C++20 or later compatible compiler is required to use PyTorch.";

// Byte by byte, as a pipe may give it.
std::string decisive_error_in(std::string_view messages, const Permissions& may = {}) {
    DecisiveErrorWatch watch(may);
    for (size_t i = 0; i < messages.size(); i++)
        watch.take(messages.substr(i, 1));
    return watch.error();
}

} // namespace

TEST_CASE("a decisive error is found among others, in colour and in any language") {
    const std::string line = fmt::format("all.h:9:2: error: {}\n", k_demand_of_torch);
    CHECK(decisive_error_in("a.cpp:1:1: error: expected ';'\n" + line + "b.h:1:1: error: more\n") == line);
    CHECK(decisive_error_in(fmt::format("\033[01mall.h:9:2:\033[m \033[01;31merror: \033[m{}\n",
                                        k_demand_of_torch)) == line);
    CHECK(decisive_error_in(fmt::format("all.h:9:2: Fehler: {}\n", k_demand_of_torch)) == line);
    CHECK_FALSE(
        decisive_error_in("/usr/include/bits/mathcalls.h(79): error: exception specification is incompatible "
                          "with that of previous function \"cospi\"\n")
            .empty());
}

TEST_CASE("no other message stops a compile") {
    CHECK(decisive_error_in("a.cpp:1:2: error: #error define REAL first\n").empty());
    CHECK(decisive_error_in("a.cpp:1:1: error: 'uint32_t' does not name a type\n").empty());
    CHECK(decisive_error_in(fmt::format("a.cpp:1:9: note: {}\n", k_demand_of_torch)).empty());
    CHECK(decisive_error_in(fmt::format("    1 | // a.h(9): error: {}\n", k_demand_of_torch)).empty());
    CHECK(decisive_error_in("a.h:1:2: warning: #warning Thrust requires at least C++17; an error soon\n")
              .empty());
}

TEST_CASE("an error is not decisive where its repair may not be applied") {
    const std::string line = fmt::format("all.h:9:2: error: {}\n", k_demand_of_torch);
    CHECK(decisive_error_in(line, {.apply = false}).empty());
    CHECK(decisive_error_in(line, {.scope = Permissions::Scope::toolchain}).empty());
    CHECK(decisive_error_in(line, {.switched_off = {Topic::language_standard}}).empty());
}
