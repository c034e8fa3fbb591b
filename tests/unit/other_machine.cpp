// What wrap reads before it supplies something that the author's machine had.
#include "catch.h"
#include "tables/tools.h"
#include "wrap/cmake/compilers.h"
#include "wrap/steps/make_outcome.h"
#include "wrap/steps/optional_steps.h"

using namespace cudacc;

namespace {

StepNeed need_of_absent_compiler(const std::string& script, bool is_outermost = true) {
    return need_of_step_in({.text = script, .is_outermost = is_outermost}, {{"g++-4.8", "a.cpp"}, true});
}

StepNeed need_of_program(const std::string& script, std::string_view command) {
    return need_of_step_in({.text = script, .is_outermost = true}, {split_on_space(command)});
}

} // namespace

TEST_CASE("a script that works without a compiler does not need it") {
    for (const char* script : {
             "g++-4.8 a.cpp || g++ a.cpp",
             "g++-4.8 a.cpp -o app\n[ -f app ] || g++ b.cpp -o app",
             "g++-4.8 -shared a.cpp -o plugin.so\ng++ main.cpp -o app",
             "g++ b.cpp -o app; g++-4.8 a.cpp -o app; echo done",
             "g++-4.8 a.cpp && FAST=1\necho $FAST > config.mk",
             "g++-4.8 -c a.cpp; g++ *.o -o app",
             "g++-4.8 -c a.cpp\nif [ $? != 0 ]; then g++ -c b.cpp -o a.o; fi\ng++ a.o",
             "set -e\nset +e\ng++-4.8 a.cpp\nset -e\ng++ b.cpp",
             "set -e\ng++-4.8 a.cpp | tee log\ng++ b.cpp",
             "set -e\nfast() { g++-4.8 a.cpp; }\nif ! fast; then g++ b.cpp; fi",
             "set -e\nfor cxx in g++-4.8 g++; do $cxx a.cpp && break; done",
             "set -e\nCXX=g++-4.8\ncommand -v $CXX > /dev/null || CXX=g++\n$CXX a.cpp",
             "set -e\nif type g++-4.8; then g++-4.8 a.cpp; else g++ a.cpp; fi",
             "V=$(g++-4.8 --version)\nif [ -n \"$V\" ]; then g++-4.8 a.cpp; else g++ a.cpp; fi",
             "set -e\nhash g++-4.8 || PATH=$PATH:/opt/old/bin\ng++-4.8 a.cpp",
             "g++-4.8 a.cpp || exit 0",
             "g++-4.8 -c a.cpp || make a.o\ng++ a.o",
             "g++-4.8 -c a.cpp || $(which g++) -c a.cpp\ng++ a.o",
         }) {
        CAPTURE(script);
        CHECK(need_of_absent_compiler(script) == StepNeed::optional);
        CHECK_FALSE(script_may_get_decoy({.text = script, .is_outermost = true}, "g++-4.8"));
    }
}

TEST_CASE("a script that fails without a compiler needs it") {
    for (const char* script : {
             "g++-4.8 a.cpp",
             "g++-4.8 -c a.cpp || echo failed\ng++ -c b.cpp\ng++ a.o b.o",
             "g++-4.8 -c a.cpp\ng++ a.o -o app\n./app",
             "g++-4.8 a.cpp -o app 2>&1 | tee log\necho done",
             "set -euo pipefail\nmkdir out || true\ng++-4.8 a.cpp | tee log\ng++ b.cpp",
             "g++-4.8 a.cpp || { echo failed >&2; exit 1; }\ng++ b.cpp",
             "die() { echo \"$1\"; exit 2; }\ng++-4.8 a.cpp || die 'no luck'\ng++ b.cpp",
             "run() { \"$@\" || exit; }\nrun g++-4.8 a.cpp\ng++ b.cpp",
             "g++-4.8 a.cpp\nrc=$?\nif [[ $rc -ne 0 ]]; then\n  exit $rc\nfi\ng++ b.cpp",
             "if ! g++-4.8 a.cpp; then exit 1; fi; g++ b.cpp",
             "g++-4.8 a.cpp -o app\ntest -x app || exit 1\ng++ b.cpp",
             "set -e\nOLD=${OLD:-g++-4.8}\nfor f in a b; do $OLD -c $f.cpp; done\ng++ b.cpp",
             "set -e\nexport PATH=/opt/old/bin:$PATH\ncommand -v cmake || true\ng++-4.8 a.cpp\ng++ b.cpp",
             "command -v g++-4.8 || exit 1\ng++-4.8 a.cpp\ng++ b.cpp",
             "set -e\ncase $1 in\n  clean) rm -f app ;;\n  *) g++-4.8 a.cpp ;;\nesac",
             "cat > a.cpp << 'END'\nint main() { if (1) return 0; }\nEND\n(cd . && g++-4.8 a.cpp)",
         }) {
        CAPTURE(script);
        CHECK(need_of_absent_compiler(script) == StepNeed::needed);
        CHECK(script_may_get_decoy({.text = script, .is_outermost = true}, "g++-4.8"));
    }
}

TEST_CASE("below make, a script that succeeds lets the build go on") {
    CHECK(need_of_absent_compiler("g++-4.8 a.cpp; echo done", false) == StepNeed::optional);
}

TEST_CASE("a script that keeps the path of a compiler, or only asks for it, gets no decoy") {
    for (const char* script :
         {"set -e\nroot=$(command -v g++-4.8)\ng++-4.8 a.cpp", "set -e\ng++-4.8 --version\nmake",
          "set -e\n. $(dirname $0)/env.sh\ng++-4.8 a.cpp", "if g++-4.8 a.cpp; then"}) {
        CAPTURE(script);
        CHECK_FALSE(script_may_get_decoy({.text = script, .is_outermost = true}, "g++-4.8"));
    }
}

TEST_CASE("make and CMake are told apart from a script's other commands by their words") {
    CHECK(need_of_program("make clean || true\nmake -j$(nproc)", "make -j8") == StepNeed::needed);
    CHECK(need_of_program("mkdir -p b; cd b; cmake ..; make; cd ..", "cmake ..") == StepNeed::needed);
    CHECK(need_of_program("for d in cpu gpu; do make -C $d; done", "make -C gpu") == StepNeed::needed);
    CHECK(need_of_program("for d in gpu cpu; do make -C $d; done", "make -C gpu") == StepNeed::optional);
    CHECK(need_of_program("cmake -B gpu\ncmake -B cpu\ncmake --build cpu", "cmake -B gpu") ==
          StepNeed::optional);
    CHECK(need_of_program("cd gpu && make && touch done || true", "make") == StepNeed::optional);
    // The script has become make through exec.
    CHECK(need_of_program("./gpu.sh || ./cpu.sh", "make") == StepNeed::optional);
    CHECK(need_of_program("set -e; ./gpu.sh; ./cpu.sh", "make") == StepNeed::needed);
}

TEST_CASE("a Makefile may go on if it ignores the failure of the recipe that runs") {
    CHECK(makefile_may_go_on("all:\n\t@-$(MAKE) -C gpu\n", "make -C gpu"));
    CHECK(makefile_may_go_on("all:\n\t-cd gpu && $(MAKE)\n", "/bin/sh -c cd gpu && make"));
    CHECK(makefile_may_go_on("all: ; -$(CXX) a.cpp 2> log\n", "g++-4.8 a.cpp"));
    CHECK(makefile_may_go_on(".IGNORE:\n", "nvcc a.cu"));
    CHECK(
        makefile_may_go_on("-include gpu.mk\ngpu.mk:\n\tnvcc -c t.cu\n\techo GPU=1 > $@\n", "nvcc -c t.cu"));
    CHECK_FALSE(
        makefile_may_go_on("clean:\n\t-rm *.o\n\t-@$(RM) app\n\t-$(MAKE) -C doc clean\n", "nvcc a.cu"));
    CHECK_FALSE(
        makefile_may_go_on("FLAGS = \\\n\t-O2\nall:\n\t$(CXX) \\\n\t-c a.cpp\n", "g++-4.8 -O2 -c a.cpp"));
}

TEST_CASE("make finds the dash of a recipe after it has expanded the variables") {
    CHECK(makefile_may_go_on("Q = @\nall:\n\t$(Q)-nvcc a.cu\n", "nvcc a.cu"));
    CHECK(makefile_may_go_on("define try\n  -$(NVCC) $(1)\nendef\nall: ; $(call try,$(SRC))\n", "nvcc a.cu"));
    CHECK(makefile_may_go_on("all: ; -nvcc $(filter-out $(OLD) -G -g,$(FLAGS)) a.cu\n", "nvcc a.cu"));
    CHECK_FALSE(makefile_may_go_on("CROSS = arm\nall: ; $(CROSS)-gcc a.c\n", "arm-gcc a.c"));
    CHECK_FALSE(makefile_may_go_on("NVCC =\nNVCC = nvcc\nall: ; $(NVCC) -c a.cu\n", "nvcc -c a.cu"));
}

TEST_CASE("make goes on without what only an optional include is made from") {
    const std::string rules = "gpu.mk: probe ; ./probe > $@\nprobe: ; nvcc t.cu\napp: ; nvcc a.cu\n";
    CHECK(makefile_may_go_on("-include gpu.mk\n" + rules, "nvcc t.cu"));
    CHECK_FALSE(makefile_may_go_on("-include gpu.mk\n" + rules, "nvcc a.cu"));
    CHECK_FALSE(makefile_may_go_on("include gpu.mk\n" + rules, "nvcc t.cu"));
}

TEST_CASE("a Python script needs its children if it checks each and catches nothing") {
    CHECK(python_stops_at_errors(
        "subprocess.run(['make'], check=True)\nsubprocess.check_call('make install')"));
    CHECK_FALSE(python_stops_at_errors("try:\n  subprocess.check_call('make')\nexcept OSError:\n  pass"));
    CHECK_FALSE(python_stops_at_errors("subprocess.check_call('make')\nos.system('make gpu')"));
}

TEST_CASE("only the compiler that CMake has stopped for is blamed") {
    CHECK(variables_blamed_in("(project): The CMAKE_C_COMPILER: /opt/gcc is not a full path") ==
          Strings{"CMAKE_C_COMPILER"});
    CHECK(variables_blamed_in("Could NOT find CUDAToolkit (missing: CUDA_CUDART)").empty());
}

TEST_CASE("the table of tools loads") {
    CHECK(tool_tables().programs.at("yacc") == "bison");
    CHECK(tool_tables().cmake_packages.contains("CURL"));
}
