#include "catch.h"
#include "fake_system.h"
#include "finding/diff.h"
#include "wrap/patch/edit_search.h"
#include "wrap/patch/propose/replacing.h"

using namespace cudacc;

namespace {

// Build files without a tool.
struct WrittenBuild : Build {
    using Build::Build;

    BuildGraph ask(const FileTexts& /*texts*/) override { throw Unanswered("there is no tool"); }
    Proposals adding(const Addition& /*addition*/, const BuildStep& /*step*/) const override { return {}; }
};

// The text with the likely proposals.
std::string after_replacing(Syntax syntax, const std::string& text,
                            const std::vector<Replacement>& replacements) {
    FakeSystem system;
    Project project(system, "/project", 0);
    WrittenBuild build(project, "none");
    build.files.emplace_back("/project/file", syntax, text);
    RecordedCall call{"/project", "nvcc", Dialect::nvcc};
    for (const Replacement& replacement : replacements)
        append(call.arguments, replacement.old_words);
    const Replacing found = propose_replacing({nullptr, &call, replacements}, build);
    Edits edits;
    for (size_t i = 0; i < found.likely; i++)
        append(edits, found.in_place[i].edits);
    append(edits, removing_empty_conditionals(edits, build));
    return spliced(text, splices_for(text, edits));
}

Strings machine_code_for(int gpu) {
    return {"-gencode", fmt::format("arch=compute_{0},code=sm_{0}", gpu)};
}

} // namespace

TEST_CASE("removed flags take one separator each, and a statement that is left empty") {
    const std::vector<Replacement> both{{{"-a"}}, {{"-b"}}};
    CHECK(after_replacing(Syntax::make, "X = -x -a \\\r\n  -b\r\nX += -a\r\n# -a", both) == "X = -x\r\n# -a");
    CHECK(after_replacing(Syntax::make, "A = -a\nX = -x $(A)\nifdef Y\nX += -b\nendif\n", both) ==
          "X = -x\n");
    CHECK(after_replacing(Syntax::cmake, "set(X \"${X} -a\")\nset(Y -a;-b;-c \"-b\") #[[ -a ]]", both) ==
          "set(Y -c) #[[ -a ]]");
    CHECK(after_replacing(Syntax::python, "x = ['-a', '-b', '-c']\ny = ['-a',]\n'''-a'''\n", both) ==
          "x = ['-c']\ny = []\n'''-a'''\n");
    CHECK(after_replacing(Syntax::shell, "cat << END\n-a\nEND\ncc -a -ab\n", both) ==
          "cat << END\n-a\nEND\ncc -ab\n");
}

TEST_CASE("a list of architectures keeps its spelling") {
    const Strings ptx{"-gencode=arch=compute_75,code=compute_75"};
    const std::vector<Replacement> newer{{machine_code_for(35)},
                                         {machine_code_for(50), machine_code_for(75), {}, ptx}};
    CHECK(after_replacing(Syntax::make, "\xef\xbb\xbfSMS = 35 50 80\nN = 35\n", newer) ==
          "\xef\xbb\xbfSMS = 75 80\nN = 35\n");
    CHECK(after_replacing(Syntax::cmake, "set(GPUS \"35-real;50-real\")", newer) == "set(GPUS \"75\")");
    CHECK(after_replacing(Syntax::python, "arch_list = '3.5;5.0;8.0'\nversion = '3.5'", newer) ==
          "arch_list = '7.5+PTX;8.0'\nversion = '3.5'");
    CHECK(after_replacing(
              Syntax::python,
              "f(['-gencode', 'arch=compute_35,code=sm_35', '-gencode', 'arch=compute_50,code=sm_50'])",
              newer) == "f(['-arch=sm_75'])");
}

TEST_CASE("a relative header folder of setup.py is found from the file") {
    FakeSystem system;
    const std::string& text = system.files["/project/setup.py"] =
        "from x import *\nsetup(packages=['inc'], e=CUDAExtension('a', [], include_dirs=['inc']))\n";
    Project project(system, "/project", 0);
    const RecordedCall call{"/project/build/temp", "nvcc", Dialect::nvcc};
    const auto build = setuptools_build(project, {Caller::python, "/project", {"setup.py"}});
    const Replacing found = propose_replacing({nullptr, &call, {{{"-Iinc"}, {"-I/project/inc"}}}}, *build);
    CHECK(spliced(text, splices_for(text, found.in_place.at(0).edits)) ==
          "import os\nfrom x import *\nsetup(packages=['inc'], e=CUDAExtension('a', [], include_dirs=["
          "os.path.join(os.path.dirname(os.path.abspath(__file__)), 'inc')]))\n");
}

TEST_CASE("a diff marks a missing last newline, and quotes an odd name") {
    const std::string text = "a\nb";
    CHECK(unified_diff("x\"y", text, splices_for(text, {inserting_lines("", text, text.size(), "c\n")})) ==
          "--- \"a/x\\042y\"\n+++ \"b/x\\042y\"\n@@ -1,2 +1,3 @@\n a\n-b\n\\ No newline at end of "
          "file\n+b\n+c\n");
}
