// The readers of what make, CMake and ninja print, and of wrap's own records.
#include "buildfile/cmake_trace.h"
#include "buildfile/make_output.h"
#include "catch.h"
#include "util/files.h"
#include "util/scratch.h"
#include "wrap/patch/check/ninja_question.h"
#include "wrap/record.h"

using namespace cudacc;

namespace {

std::string fuzzer_seed(const std::string& name) {
    return read_file(TEST_DATA "/fuzz/" + name).value_or("");
}

} // namespace

TEST_CASE("each command of make's dry run has its folder, its target and its recipe") {
    const MakeDryRun run = read_make_dry_run(fuzzer_seed("make_output/dry-run"), "/start");
    CHECK(run.targets == Strings{"/project/a.o", "/project/lib/b.o"});
    REQUIRE(run.commands.size() == 2);
    CHECK(run.commands[0].text == "nvcc -c a.cu \\\n  -o a.o");
    CHECK(run.commands[0].recipe.text() == "/project/Makefile:5");
    CHECK(run.commands[1].folder == "/project/lib");
    CHECK(run.commands[1].recipe.file.empty());
}

TEST_CASE("make's database lists each target once, and no source") {
    const MakeDatabase make = read_make_databases(fuzzer_seed("make_output/database")).at(0);
    CHECK(make.makefiles == Strings{"Makefile", "rules.mk"});
    CHECK(make.targets == Strings{"app"});
    CHECK(make.targets_with_recipe.contains("app"));
    CHECK(make.makes_program_of_each_cuda_source);
}

TEST_CASE("JSON of the wrong shape is skipped") {
    CHECK(read_cmake_trace("{\"cmd\":1}\n[]\n{\"cmd\":\"SET\",\"line\":2}\n").size() == 1);
    CHECK(read_compilation_database(R"([1, {"command": []}, {"command": "cc a.c"}])") == Strings{"cc a.c"});
}

TEST_CASE("a record with a negative size is skipped") {
    const Scratch scratch;
    const std::string log = scratch.file("calls");
    write_file(log, "-3\n");
    append_call(log, {"/project", "nvcc"});
    CHECK(mapped(read_calls(log), &RecordedCall::program) == Strings{"nvcc"});
}
