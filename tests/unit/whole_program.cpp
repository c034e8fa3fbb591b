// The passes that judge a program by all its objects: their calls, their device code and their sources.
#include "binary/fatbin.h"
#include "catch.h"
#include "compile_fixture.h"
#include "loader/needs.h"
#include "program_fixture.h"
#include "repair/compile_evidence.h"
#include "repair/link_evidence.h"
#include "repair/passes.h"
#include "tiny_ptx.h"

namespace cudacc {
CompilePass explain_foreign_objects;
CompilePass match_link_architecture;
LinkPass apply_age_to_whole_program;
LinkPass bridge_renamed_calls;
LinkPass declare_removed_calls;
LinkPass raise_whole_program;
LinkPass refuse_other_toolkits;
LinkPass watch_texture_launches;
} // namespace cudacc

using namespace cudacc;

namespace {

// A fat binary with one entry, which has no payload.
struct TinyFatbin {
    enum Kind : uint16_t { ptx = 1, cubin = 2 };

    uint32_t magic = 0xba55ed50;
    uint32_t version = 0;
    uint64_t size = 48;
    Kind kind = cubin;
    uint16_t entry_version = 0;
    uint32_t entry_size = 48;
    uint64_t payload_sizes[2] = {};
    uint16_t ptx_minor = 0;
    uint16_t ptx_major = 0;
    uint32_t architecture = 75;
    uint64_t name_and_flags[2] = {};

    std::string bytes() const { return {reinterpret_cast<const char*>(this), sizeof *this}; }
};

std::string machine_code_for(uint32_t architecture) {
    return TinyFatbin{.architecture = architecture}.bytes();
}

// PTX 7.0 came with CUDA 11.0.
std::string ptx_from(CudaVersion release) {
    return TinyFatbin{.kind = TinyFatbin::ptx,
                      .ptx_minor = static_cast<uint16_t>(release.update),
                      .ptx_major = static_cast<uint16_t>(release.generation - 4)}
        .bytes();
}

ObjectBuilder with_linked_code(const std::string& fatbins) {
    return ObjectBuilder().section(std::string(k_linked_device_section), fatbins);
}

ObjectBuilder with_relocatable_code(const std::string& fatbins) {
    return ObjectBuilder().section(std::string(k_relocatable_device_section), fatbins);
}

// The commands by which a repair compiles sources again.
std::string steps_of(const Finding& repair) {
    return join(step_commands(repair.plan), "\n");
}

// Asks a single pass about a link into `app`, on a machine with CUDA 13.0 in /cuda. The compiler's default is
// C++17, and the only header is shared.h.
struct OneLink : ProgramFixture {
    Toolkit toolkit{"/tools/nvcc", "/cuda/include", {"/cuda/lib64"}, {}, {13, 0}};

    OneLink() {
        system.files["shared.h"] = "";
        system.tool = [this](const Strings& command) { return Captured{{}, output_of(command)}; };
    }

    std::string output_of(const Strings& command) {
        const std::string& source = command.back();
        const std::string text(system.read_or_empty(source).bytes);
        if (is_in("--version", command))
            return "release 13.0, V13.0.88";
        if (is_in("-M", command) && contains(text, "shared.h"))
            return fmt::format("x.o: {} shared.h\n", source);
        if (is_in("-M", command))
            return fmt::format("x.o: {}\n", source);
        if (is_in("-dM", command) && is_in("-std=c++20", command))
            return "#define __cplusplus 202002L\n";
        if (is_in("-E", command))
            return CompileFixture::preprocessed(command) + text;
        return "";
    }

    Origins origins() {
        return {system, call.inputs, Journal::for_settings(call.settings), toolkit, call.scratch};
    }

    Findings ask(LinkPass* pass, std::string_view inputs, Result result = Result::failed) {
        Binaries binaries(system);
        const Origins known = origins();
        const LinkModel link(call, ld(inputs), toolkit, known, binaries);
        const Loading loading{.files = {&binaries.open("app")}};
        const Findings no_repairs;
        if (result == Result::succeeded)
            return pass({link, no_repairs, result, "", &loading, {}});
        const std::vector<Need> needs = needs_of_failed_link(link, "");
        return pass(
            {link, no_repairs, result, "", nullptr, mapped(needs, [](const Need& need) { return &need; })});
    }

    static Invocation nvcc(std::string_view arguments) {
        return {"/tools/nvcc", CommandLine::parse(Dialect::nvcc, split_on_space(arguments))};
    }

    Findings ask_after_nvcc(CompilePass* pass, std::string_view arguments, const CompilerRun& run) {
        const Invocation invocation = nvcc(arguments);
        const CompileContext context{system, call.settings, invocation.command, toolkit, call.scratch};
        const Findings no_repairs;
        return pass(CompileEvidence(context, invocation, no_repairs, run));
    }
};

// A link of reduce.cu, which compiled without an error, and of an object from an earlier compile.
struct AgedProgram : OneLink {
    std::string kernel_body = k_volatile_exchange;

    AgedProgram() {
        system.files["app"] = with_linked_code(machine_code_for(75)).bytes();
        add_source("reduce.cu", "__global__ void k(int* p);", system.files["app"]);
        system.tool = [this](const Strings& command) {
            if (is_in("-ptx", command))
                system.files[output_of_ptx(command)] = tiny_kernel(kernel_body);
            return Captured{{}, output_of(command)};
        };
        reduce().compiler = toolkit.nvcc;
        reduce().dialect = Dialect::nvcc;
    }

    Compilation& reduce() { return call.inputs.all.at(0); }

    // A note in the scratch folder stands in for the journal, which lies on the real machine.
    Findings after_earlier_repair(const std::string& name) {
        const std::string object = "/scratch/earlier.o";
        std::erase_if(system.files, [](const auto& file) { return file.first.ends_with(".ptx"); });
        system.files[object] = tiny_object({{"main"}});
        system.files["/project/earlier.cpp"] = "";
        const Compilation earlier{.compiler = "/tools/g++", .source = "/project/earlier.cpp"};
        origins().expect(object, {.compilation = earlier, .compiled_at = 1, .repairs = {name}});
        return ask(apply_age_to_whole_program, object + " reduce.o", Result::succeeded);
    }
};

// main.cpp includes shared.h, and was raised to C++20.
struct RaisedProgram : OneLink {
    const std::string mark = "cudacc_all_objects_need_standard_2020";

    RaisedProgram() {
        add_source("main.cpp", "#include \"shared.h\"", tiny_object({{"main"}, {mark}}), {"-std=c++20"});
    }
};

} // namespace

TEST_CASE_METHOD(OneLink, "a removed call is forwarded to its successor, unless the project defines it") {
    add_source("main.c", "int main() { return cudaThreadSynchronize(); }",
               tiny_object({{"main"}, {"cudaThreadSynchronize"}}));
    const Finding repair = ask(bridge_renamed_calls, "main.o").at(0);
    CHECK(repair.is_repair());
    CHECK(repair.symbols == Strings{"cudaThreadSynchronize"});
    const std::string assembly = join(repair.plan.all<WriteFile>().at(0).lines, "\n");
    CHECK(contains(assembly, ".globl cudaThreadSynchronize"));
    CHECK(contains(assembly, " cudaDeviceSynchronize"));
    CHECK(std::get<SourceEdits>(repair.lasting).size() == 1);

    system.files["/project/forgotten.c"] = "int cudaThreadSynchronize() { return 0; }";
    CHECK(ask(bridge_renamed_calls, "main.o").empty());
}

TEST_CASE_METHOD(OneLink, "a misspelt call is not forwarded, and one without a source gets no edit") {
    system.files["main.o"] = tiny_object({{"main"}, {"cudaThreadSynchronize"}});
    CHECK(std::get<Advice>(ask(bridge_renamed_calls, "main.o").at(0).lasting).needs_a_person);
    system.files["main.o"] = tiny_object({{"main"}, {"cudaThreadSynchronise"}});
    CHECK(ask(bridge_renamed_calls, "main.o").empty());
}

TEST_CASE_METHOD(OneLink, "C that binds a texture gets the header, if each caller can be compiled again") {
    add_source("main.c", "", tiny_object({{"main"}, {"cudaBindTexture", "solve"}}));
    const Finding repair = ask(declare_removed_calls, "main.o").at(0);
    CHECK(repair.topic == Topic::texture_references);
    CHECK(repair.symbols == Strings{"cudaBindTexture"});
    CHECK(contains(steps_of(repair), "texture_references.h"));

    system.files["built.o"] = tiny_object({{"bind"}, {"cudaBindTexture"}});
    CHECK(ask(declare_removed_calls, "main.o built.o").empty());
}

TEST_CASE_METHOD(OneLink, "a function of the project gets no header for having a removed name") {
    add_source("main.c", "", tiny_object({{"main"}, {"texture"}}));
    CHECK(ask(declare_removed_calls, "main.o").empty());
    add_source("main.c", "", tiny_object({{"main"}, {"cudaBindTexture"}}));
    CHECK(ask(declare_removed_calls, "main.o").size() == 1);
    system.files["/project/forgotten.c"] = "int cudaBindTexture() { return 0; }";
    CHECK(ask(declare_removed_calls, "main.o").empty());
}

TEST_CASE_METHOD(OneLink,
                 "a launch is wrapped only if the program has the texture header and its object has not") {
    const auto wrapped = [&](std::string_view inputs) {
        Strings words;
        for (const Finding& repair : ask(watch_texture_launches, inputs, Result::succeeded))
            append(words, added_words(repair.plan, Dialect::ld));
        return join(words);
    };
    system.files["main.o"] = ObjectBuilder().need("cudaLaunchKernel").bytes();
    system.files["app"] = ObjectBuilder().bytes();
    CHECK(wrapped("main.o").empty());

    system.files["app"] = ObjectBuilder().section("cudacc_textures").bytes();
    CHECK(wrapped("main.o") == "--wrap=cudaLaunchKernel");
    CHECK(wrapped("main.o --wrap=cudaLaunchKernel").empty());
    system.files["main.o"] = ObjectBuilder().need("cudaLaunchKernel").section("cudacc_textures").bytes();
    CHECK(wrapped("main.o").empty());

    // Both calls are then only the code for <<< >>>, whose kernel can reach another file only with -rdc.
    const auto launching = [](ObjectBuilder object) {
        return object.need("cudaLaunchKernel").need("__cudaPopCallConfiguration").bytes();
    };
    system.files["main.o"] = launching(with_linked_code(ptx_from({12, 4})));
    CHECK(wrapped("main.o").empty());
    system.files["main.o"] = launching(with_relocatable_code(ptx_from({12, 4})));
    CHECK(wrapped("main.o") == "--wrap=__cudaPopCallConfiguration");
}

TEST_CASE_METHOD(OneLink, "a device link gets its objects' architecture only if it would leave one out") {
    const std::string arguments = "-dlink a.o -o link.o -arch=sm_90";
    const CompilerRun run{Result::succeeded, "", "link.o"};
    system.files["a.o"] = with_relocatable_code(machine_code_for(80)).bytes();
    system.files["link.o"] = with_linked_code(machine_code_for(90)).bytes();
    Invocation invocation = nvcc(arguments);
    cudacc::apply(ask_after_nvcc(match_link_architecture, arguments, run).at(0).plan, invocation);
    CHECK(join(invocation.command.words()) == "-dlink a.o -o link.o -gencode arch=compute_80,code=sm_80");

    // Code for sm_80 serves the whole family.
    system.files["link.o"] = with_linked_code(machine_code_for(86)).bytes();
    CHECK(ask_after_nvcc(match_link_architecture, "-dlink a.o -o link.o -arch=sm_86", run).empty());
}

TEST_CASE_METHOD(OneLink, "objects that share no architecture get a warning and no other device link") {
    const auto after_link = [&] {
        const CompilerRun run{Result::succeeded, "nvlink warning : SM Arch ('sm_75') not found in 'a.o'",
                              "link.o"};
        return ask_after_nvcc(match_link_architecture, "-dlink a.o b.o -o link.o", run).at(0);
    };
    system.files["a.o"] = with_relocatable_code(machine_code_for(80)).bytes();
    system.files["b.o"] = with_relocatable_code(machine_code_for(86)).bytes();
    CHECK(after_link().headline == "linked the device code for sm_86");
    system.files["b.o"] = with_relocatable_code(machine_code_for(90)).bytes();
    CHECK(after_link().verdict == Verdict::warning);
    CHECK(after_link().plan.fixes.empty());
}

TEST_CASE_METHOD(AgedProgram,
                 "a source gets lockstep at the link only if another shows that the program is old") {
    const Finding repair = after_earlier_repair("renamed-name").at(0);
    CHECK(repair.is_repair());
    CHECK(contains(steps_of(repair), "nvcc-lockstep"));
    CHECK(contains(steps_of(repair), "reduce.cu"));
    CHECK(after_earlier_repair("toolkit-folder").empty());
}

TEST_CASE_METHOD(AgedProgram,
                 "an old program's source is left alone if it has an -arch, or no sign of lockstep") {
    reduce().options = {"-arch=sm_75"};
    CHECK(after_earlier_repair("renamed-name").empty());
    reduce().options = {};
    CHECK(after_earlier_repair("renamed-name").size() == 1);
    CHECK(after_earlier_repair("architecture").size() == 1);
    kernel_body = "st.volatile.shared.u32 [%cell], %x;";
    CHECK(after_earlier_repair("renamed-name").empty());
}

TEST_CASE_METHOD(AgedProgram, "an old program is refused if the source that needs lockstep is relocatable") {
    system.files["reduce.o"] = with_relocatable_code(machine_code_for(75)).bytes();
    const Finding refusal = after_earlier_repair("renamed-name").at(0);
    CHECK(refusal.verdict == Verdict::refusal);
    CHECK(refusal.is_safeguard);
    CHECK(refusal.reasons.at(0).ends_with("its device code is relocatable"));
    CHECK(after_earlier_repair("toolkit-folder").empty());
}

TEST_CASE_METHOD(RaisedProgram, "the other C++ sources are raised too, and only then is the mark defined") {
    add_source("part.cpp", "#include \"shared.h\"", tiny_object({{"part"}}));
    const Finding raising = ask(raise_whole_program, "main.o part.o").at(0);
    CHECK(contains(steps_of(raising), "-std=gnu++20"));
    CHECK(contains(steps_of(raising), "part.cpp"));
    CHECK_FALSE(contains(steps_of(raising), "main.cpp"));
    CHECK_FALSE(contains(join(added_words(raising.plan, Dialect::ld)), mark));

    call.inputs.all.back().options = {"-std=c++20"};
    const Finding defining = ask(raise_whole_program, "main.o part.o").at(0);
    CHECK(steps_of(defining).empty());
    CHECK(contains(join(added_words(defining.plan, Dialect::ld)), mark));
    CHECK_FALSE(defining.assumption);
}

TEST_CASE_METHOD(RaisedProgram,
                 "an object keeps its standard without an assumption only if it shares no header") {
    const auto assumption = [&](std::string_view inputs) {
        return ask(raise_whole_program, inputs).at(0).assumption.value_or("");
    };
    add_source("plain.c", "int plain;", tiny_object({{"plain"}}));
    CHECK(assumption("main.o plain.o").empty());
    system.files["plain.c"] = "#include \"shared.h\"";
    CHECK(contains(assumption("main.o plain.o"), "plain."));
    system.files["built.o"] = tiny_object({{"built"}});
    CHECK(contains(assumption("main.o built.o"), "built.o"));
    CHECK(contains(assumption("-shared --no-undefined main.o"), "the programs that use app"));
}

TEST_CASE_METHOD(RaisedProgram, "the standard is not settled while another name is undefined") {
    add_source("part.cpp", "", tiny_object({{"part"}, {"solve"}}));
    const Finding note = ask(raise_whole_program, "main.o part.o").at(0);
    CHECK(note.verdict == Verdict::note);
    CHECK(note.symbols == Strings{mark});
    CHECK(ask(raise_whole_program, "part.o").empty());
}

TEST_CASE_METHOD(OneLink, "objects of two major versions get no runtime, and those of two updates may") {
    system.files["a.o"] = with_linked_code(ptx_from({13, 0})).need("cudaMalloc").need("solve").bytes();
    system.files["b.o"] = with_linked_code(ptx_from({12, 4})).bytes();
    const Finding refusal = ask(refuse_other_toolkits, "a.o b.o").at(0);
    CHECK(refusal.verdict == Verdict::refusal);
    CHECK(refusal.symbols == Strings{"cudaMalloc"});
    CHECK(is_in("b.o was compiled with CUDA 12.4", refusal.reasons));
    system.files["app"] = with_linked_code(ptx_from({13, 0}) + ptx_from({12, 4})).bytes();
    CHECK(ask(refuse_other_toolkits, "a.o b.o", Result::succeeded).at(0).verdict == Verdict::warning);

    system.files["b.o"] = with_linked_code(ptx_from({13, 1})).bytes();
    CHECK(ask(refuse_other_toolkits, "a.o b.o").empty());
}

TEST_CASE_METHOD(OneLink, "a toolkit that is gone is missed, unless a folder of the user's has its library") {
    toolkit = {.release = {12, 4}};
    system.files["a.o"] = with_linked_code(ptx_from({12, 4})).need("cudaMalloc").bytes();
    CHECK(ask(refuse_other_toolkits, "a.o").at(0).headline ==
          "the objects need the libraries of CUDA 12, which is not installed");
    system.files["/project/libcudart.so"] = tiny_library({"libcudart.so.12"}, {{"cudaMalloc"}});
    CHECK(ask(refuse_other_toolkits, "a.o").empty());
}

TEST_CASE_METHOD(OneLink, "an object with a removed call is refused only if it also fills a cudaDeviceProp") {
    system.files["a.o"] = tiny_object({{"main"}, {"cudaThreadSynchronize"}});
    CHECK(ask(refuse_other_toolkits, "a.o").empty());
    system.files["a.o"] = tiny_object({{"main"}, {"cudaThreadSynchronize", "cudaGetDeviceProperties"}});
    CHECK(contains(ask(refuse_other_toolkits, "a.o").at(0).headline, "object's cudaDeviceProp"));
    toolkit.release = {12, 4};
    CHECK(ask(refuse_other_toolkits, "a.o").empty());
}

TEST_CASE_METHOD(
    OneLink, "nvlink's failure is blamed on a newer object or another major version, not an older update") {
    toolkit.release = {12, 2};
    const auto blamed = [&](CudaVersion maker,
                            const std::string& error = "nvlink fatal   : Input file 'a.o'") {
        system.files["a.o"] = with_relocatable_code(ptx_from(maker)).bytes();
        const Findings findings = ask_after_nvcc(explain_foreign_objects, "a.o", {Result::failed, error});
        if (findings.empty())
            return std::string();
        return findings[0].reasons.at(0);
    };
    CHECK(blamed({12, 4}) == "a.o was compiled with CUDA 12.4");
    CHECK(blamed({11, 8}) == "a.o was compiled with CUDA 11.8");
    CHECK(blamed({12, 2}).empty());
    CHECK(blamed({12, 1}).empty());
    CHECK(blamed({12, 4}, "/usr/bin/ld: cannot find -lsolve").empty());
}
