#include "catch.h"
#include "util/crash_guard.h"
#include "util/error.h"
#include "util/process.h"
#include "util/quoting.h"

#include <csignal>
#include <random>

using namespace cudacc;

TEST_CASE("sh reads back whatever was quoted for it") {
    std::mt19937 random(1);
    const std::string alphabet = "a =$`\"'\\\n\t;*#~!&|(){}\x1b\xff";
    Words command{"printf", "[%s]"};
    std::string expected;
    for (int i = 0; i < 300; i++) {
        std::string word(random() % 6, ' ');
        for (char& c : word)
            c = alphabet[random() % alphabet.size()];
        command.push_back(word);
        expected += cat("[", word, "]");
    }
    CHECK(capture({"sh", "-c", shell_command(command)}).out == expected);
}

TEST_CASE("a child gets its arguments as they are, and its end is told apart") {
    CHECK(capture({"printf", "[%s]", "", "\"a b\""}).out == "[][\"a b\"]");
    CHECK(capture({"sh", "-c", "exit 9"}).status.code == 9);
    CHECK(capture({"sh", "-c", "kill -KILL $$"}).status.signal == SIGKILL);
    CHECK(capture({"/absent"}).status.code == 127);
}

TEST_CASE("a crash of the analysis becomes an error") {
    CHECK_THROWS_AS(run_guarded([] { std::raise(SIGBUS); }), Error);
}

TEST_CASE("control characters do not reach the terminal") {
    CHECK(printable("a\n\x1b[1m\xc2\x9b é") == "a\\x0a\\x1b[1m\\xc2\\x9b é");
    CHECK(without_escape_codes("\x1b[01;31m\x1b[Kerror\x1b]8;;link\a:") == "error:");
}

TEST_CASE("lists and distances") {
    CHECK(some_of({"a", "b"}) == "a and b");
    CHECK(some_of({"a", "b", "c", "d", "e"}) == "a, b, c and 2 more");
    CHECK(edit_distance("kernel", "kernle") == 1);
    CHECK(edit_distance("kernel", "colonel") == 4);
}
