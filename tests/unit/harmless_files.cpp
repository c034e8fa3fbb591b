#include "wrap/patch/check/harmless_files.h"
#include "catch.h"

using namespace cudacc;

namespace {

bool is_harmful_statement(Syntax syntax, const std::string& line) {
    const BuildFile file("file", syntax, line);
    return may_run_harmful_command(file, file.statements.at(0));
}

} // namespace

TEST_CASE("without confinement the shell may run what only prints") {
    for (const char* script :
         {"uname -m | sed -e 's/i.86/i686/' | tr A-Z a-z", "pkg-config --libs z 2>/dev/null",
          "/opt/cuda/bin/nvcc --version | grep release | awk '{print $6}' | cut -c2-",
          "dirname $(which nvcc)", "find src -name '*.cu' | sort -u", "git rev-parse --short HEAD 2>&1",
          "date +%Y", "cd lib && make all",
          "nvidia-smi --query-gpu=compute_cap --format=csv,noheader | head -n 1",
          "if [ -d /opt/cuda ]; then echo 1; else echo 0; fi"}) {
        CAPTURE(script);
        CHECK(only_prints_something(script));
    }
    for (const char* script : {"echo 1 > f",
                               "(date) > f",
                               "date &> f",
                               "./generate.sh --version",
                               "echo `rm f`",
                               "echo \"$(rm f)\"",
                               "find . -name '*.o' -delete",
                               "sed -i s/a/b/ f",
                               "sed -n 's/a/b/w g' f",
                               "sort -o f f",
                               "uniq f g",
                               "awk '{print > \"f\"}' g",
                               "git submodule update",
                               "make -C lib && cp a b",
                               "MAKEFLAGS= make",
                               "/usr/bin/make",
                               "gcc a.c",
                               "ls | xargs rm",
                               "date -s 12:00",
                               "nvidia-smi -pm 1"}) {
        CAPTURE(script);
        CHECK_FALSE(only_prints_something(script));
    }
}

TEST_CASE("without confinement a build file may not write by its own means") {
    CHECK(is_harmful_statement(Syntax::make, "$(file >f,x)"));
    CHECK(is_harmful_statement(Syntax::make, "override SHELL = bash"));
    CHECK_FALSE(is_harmful_statement(Syntax::make, "X := $(file <f)"));
    for (const char* line : {"configure_file(config.h.in config.h)", "file(GLOB all ../src/*.cu)",
                             "execute_process(COMMAND ${GIT_EXECUTABLE} describe OUTPUT_VARIABLE version)"})
        CHECK_FALSE(is_harmful_statement(Syntax::cmake, line));
    for (const char* line : {"EXECUTE_PROCESS(COMMAND git submodule update)", "file(WRITE $ENV{HOME}/x y)",
                             "execute_process(COMMAND uname OUTPUT_FILE f)"})
        CHECK(is_harmful_statement(Syntax::cmake, line));
}
