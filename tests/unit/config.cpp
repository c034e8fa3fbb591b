#include "catch.h"
#include "config/knowledge.h"
#include "config/settings.h"
#include "util/files.h"
#include "util/pattern.h"

using namespace cudacc;

TEST_CASE("a name belongs to the family that people mean") {
    const auto first_family = [](std::string_view symbol) { return families_for_symbol(symbol).at(0)->name; };
    CHECK(first_family("glutInit") == "GLUT");
    CHECK(first_family("glClear") == "OpenGL");
    CHECK(first_family("cuInit") == "the CUDA driver");
    CHECK(first_family("cuFileRead") == "cuFile");
    CHECK(first_family("dgemm_") == "BLAS and LAPACK");
    CHECK(family_of_library("nppial")->name == "NPP");
    CHECK(family_of_library("nvblas") == nullptr);
}

TEST_CASE("every rule compiles, and either names a repair or gives advice") {
    for (const ErrorRule& rule : drift_tables().rules) {
        CAPTURE(rule.error);
        CHECK_NOTHROW(Regex(rule.error));
        CHECK(default_repairs().contains(rule.repair) == rule.advice.empty());
    }
}

TEST_CASE("the manual describes every repair") {
    const std::string manual = read_file(TEST_DATA "/../../docs/repairs.md").value();
    for (const auto& [name, is_on] : default_repairs()) {
        CAPTURE(name);
        CHECK(contains(manual, cat("`", name, "`")));
    }
}

TEST_CASE("a settings file of the first format opens whole") {
    Settings settings;
    read_settings(settings, TEST_DATA "/settings-1.toml");
    CHECK(settings.mode == Mode::strict);
    CHECK(settings.nvcc == "/opt/cuda/bin/nvcc");
    CHECK(settings.host_compiler == "g++-12");
    CHECK(settings.report == TEST_DATA "/repairs.jsonl");
    CHECK(settings.trusted_libraries == Words{"magma"});
    CHECK(settings.allows("own-run-path"));
    CHECK_FALSE(settings.allows("bridge"));
}
