// The passes of repair/old_api.
#include "catch.h"
#include "link_fixture.h"
#include "one_pass.h"
#include "settings/installation.h"

namespace cudacc {
CompilePass add_compat_headers;
CompilePass add_npp_contexts;
CompilePass apply_error_rules;
CompilePass explain_removed_names;
CompilePass relocate_extern_textures;
CompilePass rename_removed_names;
CompilePass restore_device_fields;
CompilePass review_sparse_capture;
} // namespace cudacc

using namespace cudacc;

namespace {

struct OldSource : OnePass {
    std::string about(CompilePass* pass, const std::string& code, const std::string& errors = "") {
        system.files["/project/a.cu"] = code;
        preprocessor = [code](const Strings& command) {
            return preprocessed(command) + replace_all(code, "LINKAGE", "extern") + "\n";
        };
        return answer(pass, "nvcc -c /project/a.cu", errors);
    }
    void has_had(Topic topic) { repairs = {{.verdict = Verdict::repair, .topic = topic}}; }
};

} // namespace

TEST_CASE_METHOD(OldSource, "texture brings its header only where a template is expected") {
    CHECK(about(add_compat_headers, "texture<int> t;", "/project/a.cu(1): error: texture is not a template")
              .ends_with("texture_references.h"));
    CHECK(about(add_compat_headers, "int i = texture;", unknown("texture")).empty());
}

TEST_CASE_METHOD(OldSource, "cutil.h is supplied only if the project has none") {
    system.files[installed_file("compat/sdk/cutil.h")] = "// The shipped one.";
    CHECK(about(add_compat_headers, "#include <cutil.h>", lacks("cutil.h")).ends_with("compat/sdk"));
    system.files["/project/inc/cutil.h"] = "// The project's own.";
    CHECK(about(add_compat_headers, "#include <cutil.h>", lacks("cutil.h")).empty());
}

TEST_CASE_METHOD(OldSource, "an old intrinsic is renamed only if no forgotten header has its name") {
    const std::string code = "float f(float x) { return saturate(x); }";
    CHECK(about(rename_removed_names, code, unknown("saturate")) == "-Dsaturate=__saturatef");
    system.files["/project/pixel.cuh"] = "float saturate(float);";
    CHECK(contains(about(rename_removed_names, code, unknown("saturate")), "pixel.cuh:1"));
}

TEST_CASE_METHOD(OldSource, "an NPP call gets the default context only if no stream is chosen") {
    system.files["/usr/include/npp.h"] = "int nppsSet_8u_Ctx(NppStreamContext);";
    CHECK(
        contains(about(add_npp_contexts, "int i = nppsSet_8u();", unknown("nppsSet_8u")), "nppsSet_8u_Ctx"));
    CHECK(about(add_npp_contexts, "int i = nppSetStream(s) + nppsSet_8u();", unknown("nppsSet_8u")).empty());
}

TEST_CASE_METHOD(OldSource, "a call gets its old form only with the old number of arguments") {
    system.files["/usr/include/cuda.h"] = "";
    const std::string error = "/project/a.cu(1): error: too few arguments in function call";
    CHECK(
        about(apply_error_rules, "int i = cuGetProcAddress(a, b, c, d);", error).ends_with("proc_address.h"));
    CHECK(about(apply_error_rules, "int i = cuGetProcAddress(a, b);", error).empty());
}

TEST_CASE_METHOD(OldSource, "a removed name is explained, and a misspelt one is not") {
    CHECK(contains(about(explain_removed_names, "", unknown("cutLoadPGMf")), "a.cu:1: cutLoadPGMf"));
    CHECK(about(explain_removed_names, "", unknown("loadPGMf")).empty());
}

TEST_CASE_METHOD(OldSource, "a removed field comes back for cudaDeviceProp alone") {
    // A dry run makes no folder on the real machine.
    settings.dry_run = true;
    system.files["/cuda/include/driver_types.h"] = "";
    const auto of_class = [&](std::string_view name) {
        return about(restore_device_fields, "int i = card.clockRate;",
                     fmt::format(R"(/project/a.cu(1): error: class "{}" has no member "clockRate")", name));
    };
    CHECK(contains(of_class("cudaDeviceProp"), "-I/scratch/device-fields-"));
    CHECK(of_class("Card").empty());
}

TEST_CASE_METHOD(OldSource, "an extern texture calls for -rdc only if the source uses it") {
    has_had(Topic::texture_references);
    system.files["/scratch/references.ii"] = "__cudaRegisterTexture(handle, \"ramp\", 1, 0, 1);";
    CHECK(contains(about(relocate_extern_textures, "extern texture<int> ramp; int i = bind(ramp);"), "-rdc"));
    CHECK(about(relocate_extern_textures, "extern texture<int> ramp;").empty());
}

TEST_CASE_METHOD(OldSource, "only an extern that may be a reference costs a compile") {
    has_had(Topic::texture_references);
    const auto costs_compile = [&](const std::string& code) {
        compiles.clear();
        about(relocate_extern_textures, code);
        return !compiles.empty();
    };
    CHECK(!costs_compile("extern int count; texture<int> ramp;"));
    CHECK(!costs_compile("typedef texture<int> Table; Table ramp; extern int count;"));
    CHECK(!costs_compile("extern \"C\" { texture<int> ramp; }"));
    CHECK(costs_compile("typedef texture<int> Table; using Ramp = Table; extern Ramp ramp;"));
    CHECK(costs_compile("struct Kinds : Same<surface<void>> {}; extern Kinds::type image;"));
    CHECK(costs_compile("texture<int> ramp; extern decltype(ramp) other;"));

    repairs[0].plan.add(DefineMacro{"LINKAGE", "extern"});
    CHECK(costs_compile("LINKAGE texture<int> ramp;"));
}

TEST_CASE_METHOD(OldSource, "a removed field that is assigned to gets no call in the patch") {
    settings.dry_run = true;
    const auto is_edited = [&](const std::string& use) {
        system.files["/cuda/include/driver_types.h"] = "";
        system.files["/project/a.cu"] = "int i = card.clockRate " + use + " 10;";
        const Findings findings =
            ask(restore_device_fields, "nvcc -c /project/a.cu",
                R"(/project/a.cu(1): error: class "cudaDeviceProp" has no member "clockRate")");
        return std::holds_alternative<SourceEdits>(findings.at(0).lasting);
    };
    for (const char* read : {">>", ">=", "<", "=="})
        CHECK(is_edited(read));
    for (const char* assignment : {"=", "/=", ">>=", "<<="})
        CHECK(!is_edited(assignment));
}

TEST_CASE_METHOD(OldSource, "old cuSPARSE calls are in doubt only beside a capture") {
    has_had(Topic::legacy_cusparse);
    CHECK(
        contains(about(review_sparse_capture, "int i = cudaStreamBeginCapture(s, m);"), "begins a capture"));
    CHECK(about(review_sparse_capture, "int i = cudaStreamSynchronize(s);").empty());
}

TEST_CASE_METHOD(LinkFixture, "the link fills the removed fields only for an object that asks for it") {
    system.files["main.o"] = tiny_object({.defines = {"main"}, .needs = {"__real_cudaGetDeviceProperties"}});
    CHECK(added("main.o") == "--wrap=cudaGetDeviceProperties");
    system.files["main.o"] = tiny_object({.defines = {"main"}, .needs = {"__real_malloc"}});
    CHECK(added("main.o").empty());
}
