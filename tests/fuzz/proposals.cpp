// Each build system reads the same bytes as its build file, and proposes edits of it.
#include "../unit/fake_system.h"
#include "fuzz.h"
#include "wrap/patch/propose/replacing.h"

namespace cudacc {
namespace {

void propose_edits(const Build& build, const RecordedCall& call) {
    propose_replacing({nullptr, &call, {{{"-arch=sm_35"}, {"-arch=sm_75"}}}}, build);
    propose_replacing({nullptr, &call, {{{"-Iinc"}, {"-I/project/inc"}}}}, build);
    try {
        build.adding({Addition::link_input, {"-lz"}}, BuildStep::of(call));
        build.adding({Addition::option, {"-DX"}}, BuildStep::of(call));
    } catch (const Unplaced&) {
        // The next build system still gets its turn.
        return;
    }
}

} // namespace
} // namespace cudacc

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    FakeSystem system;
    for (const char* name : {"Makefile", "build.sh", "setup.py", "meson.build", "CMakeLists.txt"})
        system.files[in_folder("/project", name)] = bytes;
    system.files["/project/build/CMakeCache.txt"] = "\nCMAKE_HOME_DIRECTORY:INTERNAL=/project\n";
    system.files["/project/build/meson-info/intro-buildsystem_files.json"] = R"(["/project/meson.build"])";
    Project project(system, "/project", 0);
    const RecordedCall call{.folder = "/project",
                            .program = "nvcc",
                            .dialect = Dialect::nvcc,
                            .arguments = {"-arch=sm_35", "-Iinc", "temp/a.cu", "-o", "app"},
                            .callers = {{Caller::make, "/project", {"Makefile"}}}};

    propose_edits(*make_build(project, {&call}), call);
    propose_edits(*script_build(project, {Caller::shell, "/project", {"/project/build.sh"}}), call);
    propose_edits(*setuptools_build(project, {Caller::python, "/project", {"setup.py"}}), call);
    propose_edits(*meson_build(project, "/project/build"), call);
    propose_edits(*cmake_build(project, "/project/build"), call);
}
