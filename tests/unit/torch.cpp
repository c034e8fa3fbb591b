#include "tables/torch.h"

#include "catch.h"
#include "compile_fixture.h"
#include "finding/edited_files.h"
#include "repair/architecture/lockstep_signs.h"
#include "repair/language/trial_errors.h"

using namespace cudacc;

namespace {

constexpr const char* k_unknown_torch_name = "a.cpp:1:1: error: 'AT_CHECK' was not declared in this scope\n";
constexpr const char* k_tensor_type_error =
    "a.cpp:1:1: error: cannot convert 'const at::DeprecatedTypeProperties' to 'c10::ScalarType'\n";

// Its preprocessor expands no macro, and stops at <THC/THC.h>.
struct TorchFixture : CompileFixture {
    // What PyTorch's headers declare.
    std::string installed = "void lazyInitDevice(); Tensor zeros();";
    Analysis analysis;

    TorchFixture() {
        system.tool = [this](const Strings& command) { return preprocess(command); };
    }

    std::string with_edits(const TextEdits& edits) {
        system.files["/project/a.cpp"] = system.files["a.cpp"];
        const std::vector<EditedFile> files = edited_files(edits, system);
        return files.empty() ? system.files["a.cpp"] : spliced(files[0].original, files[0].splices);
    }

    Captured preprocess(const Strings& command) {
        TextEdits edits;
        if (is_in(EditedCommand::k_option, command))
            edits = EditedCommand::parse({command.begin() + 2, command.end()}).edits;
        const std::string text = with_edits(edits);
        const size_t missing = text.find("<THC/THC.h>");
        if (missing != std::string::npos)
            return failure(fmt::format("a.cpp:{}:1: fatal error: THC/THC.h: No such file or directory\n",
                                       1 + std::ranges::count(text.substr(0, missing), '\n')));
        if (is_in("-M", command))
            return {{}, "a.o: a.cpp\n"};
        return {{},
                fmt::format("# 0 \"a.cpp\"\n# 1 \"/usr/include/torch.h\"\n#define TORCH_CHECK(...)\n{}\n# 1 "
                            "\"a.cpp\"\n{}\n",
                            installed, text)};
    }

    // The source after its repairs.
    std::string edited(const std::string& source, const std::string& errors = k_unknown_torch_name) {
        system.files["a.cpp"] = source;
        analysis = analyse("g++ -c a.cpp", errors);
        Compilation compilation;
        for (const Finding& repair : analysis.repairs)
            compilation = with_spans(compilation, repair.plan.all<ReplaceSpan>(), system);
        return with_edits(compilation.edits);
    }

    bool is_left_alone(const std::string& source, const std::string& errors = k_unknown_torch_name) {
        return edited(source, errors) == source &&
               !is_in(Topic::torch_port, analysis.remarks, &Finding::topic);
    }

    // The statements after their repairs, in a function of the tensors x and y that starts with a sign of
    // age.
    std::string edited_body(const std::string& sign, const std::string& body) {
        const std::string text =
            edited("Tensor f(Tensor x, const Tensor& y, int n) { " + sign + "\n" + body + "\n}");
        if (is_in(Topic::torch_port, analysis.remarks, &Finding::topic))
            return "refused";
        const Strings lines = split(text, "\n");
        return lines.at(lines.size() - 2);
    }
    std::string old_body(const std::string& body) { return edited_body("AT_CHECK(n);", body); }
    std::string ageless_body(const std::string& body) {
        return edited_body("::detail::scalar_type(x.type());", body);
    }

    bool needs_port(const std::string& source) {
        return edited(source) == source && is_in(Topic::torch_port, analysis.remarks, &Finding::topic);
    }
};

} // namespace

TEST_CASE("each old name of torch has one row, and a successor") {
    Strings names;
    for (const TorchRenaming& row : torch_tables().renamed) {
        CHECK_FALSE(row.names.empty());
        for (const auto& [name, successor] : row.names) {
            const std::string last(tokenize(name).back().text);
            CHECK_FALSE(is_in(last, names));
            CHECK_FALSE(successor.empty());
            names.push_back(last);
        }
    }
}

TEST_CASE_METHOD(TorchFixture, "a name of torch is replaced only if nobody declares it") {
    CHECK(edited("void f() { AT_CHECK(x.toCInt()); }") == "void f() { TORCH_CHECK(x.item<int>()); }");
    CHECK(edited("const int n = 2 * THCCeilDiv(7, 2);") ==
          "#include <ATen/ceil_div.h>\nconst int n = 2 * at::ceil_div(7, 2);");
    CHECK(is_left_alone("template <class T> T THCCeilDiv(T, T); int n = THCCeilDiv(7, 2);"));
    CHECK(is_left_alone("void* THCudaMalloc(int, int); void f() { THCudaMalloc(1, 2); }"));
    CHECK(is_left_alone("int n = mine::THCCeilDiv(7, 2); // AT_CHECK(x)"));
    installed = "void THCudaCheck(int); struct THCudaTensor;";
    CHECK(is_left_alone("void f(THCudaTensor*) { THCudaCheck(0); }"));
}

TEST_CASE_METHOD(TorchFixture, "a removed header of torch is replaced, or dropped beside its successor") {
    CHECK(edited("#include <THC/THC.h> // old\n") == "#include <ATen/cuda/CUDAContext.h> // old\n");
    CHECK(edited("#include <THC/THC.h>\r\n#include <ATen/cuda/CUDAContext.h>\r\nint n = THCCeilDiv(1, 2);") ==
          "#include <ATen/cuda/CUDAContext.h>\r\n#include <ATen/ceil_div.h>\r\nint n = at::ceil_div(1, 2);");
    CHECK(edited("#if A\n#include <ATen/cuda/CUDAContext.h>\n#endif\n#include <THC/THC.h>\n")
              .ends_with("#endif\n#include <ATen/cuda/CUDAContext.h>\n"));
}

TEST_CASE_METHOD(TorchFixture, "abs of a float keeps the math.h that torch included") {
    CHECK(contains(edited("#include <THC/THC.h>\nfloat f(float x) { return abs(x); }"), "<math.h>"));
    CHECK_FALSE(
        contains(edited("#include <THC/THC.h>\nfloat f(float x) { return std::abs(x); }"), "<math.h>"));
}

TEST_CASE_METHOD(TorchFixture, "the state of torch's THC goes, with the parameters that hand it on") {
    CHECK(edited("int a;\n\nextern THCState *state;\n\nint b;") == "int a;\n\nint b;");
    CHECK(edited("void g(int n, THCState *s); void f(THCState* state) { g(1, state); }") ==
          "void g(int n); void f() { g(1); }");
    CHECK(edited("void f() { THCState *s = at::globalContext().lazyInitCUDA(); }") ==
          "void f() { at::globalContext().lazyInitDevice(at::kCUDA); }");
    CHECK(edited("THCState *s = at::globalContext().lazyInitCUDA();\nvoid f() {\n  switch (n) { case 1: "
                 "THCudaMalloc(s, 4); }\n}")
              .ends_with("void f() {\n  at::globalContext().lazyInitDevice(at::kCUDA);\n"
                         "  switch (n) { case 1: c10::cuda::CUDACachingAllocator::raw_alloc(4); }\n}"));

    CHECK(needs_port("void f() { THCudaFree(next_state(), p); }"));
    CHECK(needs_port("THCState *s = make_state();"));
    CHECK(needs_port("struct Job { THCState *state; int n; };"));
    CHECK(needs_port("void g(THCState *s, int n = 0); void g(int n, int m); void f(int k) { g(k, 2); }"));
}

TEST_CASE_METHOD(TorchFixture, "a format of torch's TH becomes pieces") {
    CHECK(edited(R"(void f() { THError("%d of " "%5.2f%%", a, THCCeilDiv(b, c)); })")
              .ends_with(R"(TORCH_CHECK(false, "", a, " of ", at::ceil_div(b, c), "%"); })"));
    CHECK(edited(R"(void f() { THArgCheck(ok, 2, "bad"); })") == R"(void f() { TORCH_CHECK(ok, "bad"); })");
    CHECK(needs_port(R"(void f() { THError(format, a); })"));
    CHECK(needs_port(R"(void f() { THArgCheck(ok, n++, "bad"); })"));
}

TEST_CASE_METHOD(TorchFixture, "torch's x.type() becomes a scalar type only where nothing else reads it") {
    CHECK(
        edited(
            "void f(Tensor x) { const auto& t = x.type(); ::detail::scalar_type(t); x.type().is_cuda(); }") ==
        "void f(Tensor x) { const auto& t = x.scalar_type(); ::detail::scalar_type(t); x.type().is_cuda(); "
        "}");
    // As a scalar type, t would put the new tensor on the CPU.
    CHECK(
        edited("void f(Tensor x) { auto t = x.type(); ::detail::scalar_type(t); at::empty({1}, t); }",
               k_tensor_type_error) ==
        "void f(Tensor x) { auto t = x.type(); ::detail::scalar_type(t.scalarType()); at::empty({1}, t); }");
    installed = "ScalarType scalar_type(const at::DeprecatedTypeProperties& t);";
    CHECK(is_left_alone("void f(Tensor x) { ::detail::scalar_type(x.type()); }"));
}

TEST_CASE_METHOD(TorchFixture,
                 "a type() that may not be that of torch's Tensor waits for the compiler's error") {
    CHECK(is_left_alone("void f(Scalar x) { ::detail::scalar_type(x.type()); }"));
    const std::string unknown = "void f() { auto x = g(); ::detail::scalar_type(x.type()); }";
    CHECK(is_left_alone(unknown));
    CHECK(contains(edited(unknown, k_tensor_type_error), "(x.scalar_type())"));

    const std::string own = "struct Tensor { Type& type(); ScalarType scalar_type(); }; void f(Tensor x) { "
                            "::detail::scalar_type(x.type()); }";
    CHECK(is_left_alone(own));
    CHECK(contains(edited(own, k_tensor_type_error), "(x.type().scalarType())"));
}

TEST_CASE_METHOD(TorchFixture, "a factory of torch takes its type last") {
    CHECK(edited("auto t = at::full(torch::CUDA(kInt), {2}, 7);") ==
          "auto t = at::full({2}, 7, at::device(at::kCUDA).dtype(kInt));");
    CHECK(edited("void f(Tensor x) { at::ones(x.type(), at::ones(x.type(), {1}).sizes()); }") ==
          "void f(Tensor x) { at::ones(at::ones({1}, x.type()).sizes(), x.type()); }");
    CHECK(edited("auto t = x.type().tensor();",
                 "a.cpp:1:1: error: 'class at::DeprecatedTypeProperties' has no member named 'tensor'\n") ==
          "auto t = at::empty({0}, x.type());");
    CHECK(is_left_alone("void f(Tensor x) { at::zeros({2}, x.type()); }", k_tensor_type_error));
    CHECK(is_left_alone("auto t = at::zeros(sizes, {});", k_tensor_type_error));
    CHECK(is_left_alone("Tensor zeros(Type&, Sizes); auto t = zeros(CPU(kInt), {2});"));
}

TEST_CASE_METHOD(TorchFixture, "a mask for torch becomes bool where it is used") {
    CHECK(old_body("x.masked_fill_(y, 0); at::masked_select_out(out, x, y.t());") ==
          "x.masked_fill_(y.to(at::kBool), 0); at::masked_select_out(out, x, y.t().to(at::kBool));");
    CHECK(ageless_body("x.masked_fill(x * y, 0);") == "x.masked_fill((x * y).to(at::kBool), 0);");
    CHECK(old_body("x.masked_fill(y >> 1, 0);") == "x.masked_fill((y >> 1).to(at::kBool), 0);");
    const std::string plain = "x.masked_fill_(y > 0, 0); x.masked_fill_(y.to(at::kBool), 0);";
    CHECK(old_body(plain) == plain);
    CHECK(is_left_alone("void f() { x.masked_fill_(y, 0); }"));
}

TEST_CASE_METHOD(TorchFixture, "no side effect is lost in the message of a check of torch's TH") {
    CHECK(needs_port(R"(void f() { THArgCheck(ok, 1, "%d", n++); })"));
    CHECK(needs_port(R"(int next(); void f() { THArgCheck(ok, 1, "%d", next()); })"));
    CHECK(contains(edited(R"(void f() { THArgCheck(n++, 1, "%d", x.dim() >= 2); })"), "TORCH_CHECK"));
    CHECK(contains(edited(R"(void f() { THError("%d", n++); })"), "TORCH_CHECK"));
}

TEST_CASE_METHOD(TorchFixture, "a function with C linkage does not lose torch's state behind its callers") {
    CHECK(needs_port(R"(extern "C" void scale(THCState* state, float* x) {})"));
    CHECK(needs_port(R"(extern "C" { int n; void scale(THCState* state, float* x); })"));
    CHECK(edited(R"(extern "C" int n; void scale(THCState* s, float* x);)").ends_with("scale(float* x);"));
}

TEST_CASE_METHOD(TorchFixture, "code for torch is refused where its result has changed") {
    const auto is_refused = [&](const std::string& code) { return ageless_body(code) == "refused"; };
    CHECK(is_refused("auto best = x.argmax(1); return best / n;"));
    CHECK(is_refused("return std::get<1>(x.max(1)) / 4;"));
    CHECK(is_refused("x = x.to(at::kLong); x = x.view({-1}).div(2);"));
    CHECK(is_refused("return at::full({n, 2}, -1);"));
    CHECK(is_refused("return (x > 0) + y.gt(0);"));
    CHECK(is_refused("auto mask = x > y; return 1 - mask;"));
    CHECK(is_refused("Tensor mask = at::le(x, 0).contiguous(); mask.data<uint8_t>();"));

    CHECK_FALSE(
        is_refused("auto best = x.argmax(1); return best.size(0) / n + x / 2 + best / 2.0 + best / y;"));
    CHECK_FALSE(is_refused("auto best = x.argmax(1); return y * best / n + best.div(2, \"trunc\");"));
    CHECK_FALSE(is_refused("auto best = x.argmax(1); } void g(int best) { return best / 2;"));
    CHECK_FALSE(is_refused("at::full({n}, 1.0); at::full({n}, 1, x.options()); at::full({n}, 1).to(kInt);"));
    CHECK_FALSE(is_refused("return (n > 0) + (x.dim() > 1) + 1 - (x.size(0) > 2);"));
    CHECK_FALSE(is_refused("auto mask = x > 0; return y - mask * x + (1 - mask.to(at::kFloat));"));
    CHECK_FALSE(is_refused("auto mask = x > 0; mask = mask.to(at::kByte); mask.data<uint8_t>();"));

    CHECK_FALSE(is_refused("TORCH_CHECK(n); return (x > 0) + (y > 0);"));
    CHECK_FALSE(is_refused("C10_CUDA_KERNEL_LAUNCH_CHECK(); return x.argmax(1) / n;"));
}

TEST_CASE("only a kernel for torch with a sign of lockstep is worth a review") {
    const auto has_sign = [](const std::string& body) {
        FakeSystem system;
        system.files["a.cu"] = "__global__ void k() { __shared__ float s[64]; " + body + " }";
        return has_sign_of_lockstep({SourceFile("a.cu", system.read_or_empty("a.cu"))});
    };
    CHECK(has_sign("volatile float* v = s;"));
    CHECK(has_sign("if (x < 32) { s[x] += s[x + 8]; s[x] += s[x + 4]; s[x] += s[x + 2]; }"));
    CHECK(has_sign("for (int d = 16; d > 0; d >>= 1) if (x < d) s[x] += s[x + d]; __syncthreads();"));
    CHECK(has_sign("while (d) { s[x] += s[x + d]; d /= 2; if (d > 16) __syncthreads(); }"));

    CHECK_FALSE(has_sign("asm volatile(\"\"); s[0] = s[x + 1] + s[x + 2] + s[x + 3] + s[x + 4];"));
    CHECK_FALSE(has_sign("s[x + 2] = s[x + 3] = s[x + 4]; f(s[x + 1], s[x + 2], s[x + 3], s[x + 4]);"));
    CHECK_FALSE(has_sign("s[x] += s[x + 8]; __syncthreads(); s[x] += s[x + 4]; __syncthreads(); s[x + 2];"));
    CHECK_FALSE(
        has_sign("for (int d = 16; d > 0; d >>= 1) { if (x < d) s[x] += s[x + d]; __syncthreads(); }"));
}

TEST_CASE_METHOD(TorchFixture, "a division of torch's tensors follows the rules of the source's age") {
    CHECK(old_body("return x.argmax(1) / n;") == "return x.argmax(1) / torch_1_4() / n;");
    CHECK(ageless_body("auto z = x + 1; return z * 2 / n;") ==
          "auto z = x + 1; return z * 2 / any_torch() / n;");
    CHECK(old_body("x /= n + 1;") == "x /= torch_1_4::divisor(n + 1);");
    CHECK(old_body("return (x + y).div(2).div(at::div(x, y));") ==
          "return torch_1_4::div(torch_1_4::div((x + y), 2), torch_1_4::div(x, y));");
    CHECK(old_body("if (n) std::get<1>(pair).div_(2);") == "if (n) torch_1_4::div_(std::get<1>(pair), 2);");
    CHECK(old_body("x.masked_fill(y.div(2), 0);") == "x.masked_fill(torch_1_4::div(y, 2).to(at::kBool), 0);");

    for (const std::string same :
         {"auto w = x.size(1); g(w / 2, x.numel() / n, div(n, 2), x.div(y, \"floor\"));",
          "C10_CUDA_KERNEL_LAUNCH_CHECK(); return x / y;", "x /= n;"})
        CHECK(ageless_body(same) == same);
}

TEST_CASE_METHOD(TorchFixture, "torch's full keeps its type") {
    CHECK(old_body("return ::at::full({n}, 1);") == "return torch_1_4::full({n}, 1);");
    CHECK(ageless_body("return torch::full({n}, n, x.device());") ==
          "return any_torch::full({n}, n, x.device());");
    const std::string typed =
        "at::full({n}, 0, x.options()); at::full({n}, 1e10); at::full({n}, 1, at::kLong);";
    CHECK(old_body(typed) == typed);
}

TEST_CASE_METHOD(TorchFixture, "a source from before PyTorch 1.5 gets contiguous copies") {
    CHECK(old_body("g(at::zeros_like(x), x.clone());") ==
          "g(at::zeros_like(x, at::MemoryFormat::Contiguous), x.clone(at::MemoryFormat::Contiguous));");
    CHECK(old_body("own::zeros_like(x); x.clone(format);") == "own::zeros_like(x); x.clone(format);");
    installed += " namespace cv {}";
    CHECK(old_body("return image.t().clone();") == "return torch_1_4::contiguous(image.t().clone());");
}

TEST_CASE_METHOD(TorchFixture, "a copy in torch code of unknown age gets the layout that its pointers need") {
    const auto layout_for = [&](const std::string& before, const std::string& uses) {
        const std::string body = ageless_body(before + "auto out = at::zeros_like(x); " + uses);
        if (contains(body, "any_torch::contiguous(at::zeros_like(x))"))
            return std::string("checked");
        return std::string(contains(body, "Contiguous") ? "contiguous" : "as today");
    };
    CHECK(layout_for("", "k(x.contiguous().data<float>(), out.data<float>());") == "contiguous");
    CHECK(layout_for("auto c = x.contiguous(); ", "auto row = out[0]; k(c.data_ptr(), row.data_ptr());") ==
          "contiguous");
    CHECK(layout_for("", "return out.view({-1});") == "contiguous");

    CHECK(layout_for("", "k(x.data<float>(), out.data<float>());") == "as today");
    CHECK(layout_for("", "k(out.accessor<float, 2>()); out.add_(y); return {out, y};") == "as today");
    CHECK(layout_for("", "k(out.data<float>(), out.stride(0));") == "as today");
    CHECK(layout_for("x = x.contiguous(); ", "launch(x, out);") == "as today");
    CHECK(layout_for("if (!(x.is_contiguous())) { ::c10::detail::torchCheckFail(); } ", "launch(x, out);") ==
          "as today");

    CHECK(layout_for("", "launch(x, out);") == "checked");
    CHECK(layout_for("", "k(y.data<float>(), out.data<float>());") == "checked");
    CHECK(layout_for("", "k(x.data<float>(), x.stride(0), out.data<float>());") == "checked");
    CHECK(layout_for("x = x.contiguous(); x.t_(); ", "launch(x, out);") == "checked");
    CHECK(layout_for("", "return out; } void g() { auto made = f(a, b, 1);") == "checked");
}
