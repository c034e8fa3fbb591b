// Old code that still compiles: names in strings, and answers that the runtime no longer gives.
#include "tables/silent_changes.h"
#include "catch.h"
#include "compat/symbol_names/matching.h"
#include "one_pass.h"
#include "util/pattern.h"

namespace cudacc {
CompilePass accept_sync_depth;
CompilePass keep_pointer_errors;
CompilePass resolve_symbol_names;
} // namespace cudacc

using namespace cudacc;

namespace {

// The preprocessor replaces CUDA's attributes, and the compiler finds no string among the arguments.
struct SilentSource : OnePass {
    std::string macros = "#define CUDART_VERSION 13000\n";

    // The new text of each edit, the name of a forced header, or "refused".
    std::string remedy(CompilePass* pass, const std::string& code) {
        system.files["/project/a.cu"] = code;
        std::string text = code;
        for (const char* attribute : {"constant", "device", "global"})
            text = replace_all(text, fmt::format("__{}__", attribute),
                               fmt::format("__attribute__(({}))", attribute));
        preprocessor = [&](const Strings&) {
            return fmt::format("# 0 \"/project/a.cu\"\n# 0 \"<built-in>\"\n{}# 1 \"/project/a.cu\"\n{}\n",
                               macros, replace_all(text, "NAME", "\"size\""));
        };
        Strings words;
        for (const Finding& finding : ask(pass, "nvcc -c /project/a.cu")) {
            if (!finding.is_repair())
                words.emplace_back("refused");
            append(words, mapped(finding.plan.all<ReplaceSpan>(), &ReplaceSpan::new_text));
            for (const ForceHeader& forced : finding.plan.all<ForceHeader>())
                words.push_back(forced.header.name.substr(forced.header.name.rfind('/') + 1));
        }
        return join(words);
    }

    std::string copying_to(const std::string& symbol, const std::string& before,
                           const std::string& after = "") {
        return remedy(
            resolve_symbol_names,
            fmt::format("{} void set() {{ cudaMemcpyToSymbol({}, p, 4); }} {}", before, symbol, after));
    }
};

} // namespace

TEST_CASE_METHOD(SilentSource, "a string loses its quotation marks, with :: where the symbol may be hidden") {
    const std::string size = "\"size\"";
    CHECK(copying_to(size, "__constant__ int first[2] = {1}, other;  __device__ int last = 1, size;") ==
          "size");
    CHECK(copying_to(size, "extern \"C\" { __constant__ Pair<int, int> size[4]; }") == "size");
    CHECK(copying_to(size, "__constant__ int size; namespace mine {", "}") == "::size");
    CHECK(copying_to(size, "__constant__ int size; struct Mine : Base {", "};") == "::size");
    CHECK(copying_to(size, "__constant__ int size; using namespace std;") == "::size");
    CHECK(remedy(resolve_symbol_names,
                 "__device__ int size; void set(int size) { cudaMemcpyToSymbol(\"size\", &size, 4); }") ==
          "::size");
}

TEST_CASE_METHOD(SilentSource, "a string that no edit can replace is looked up at run time") {
    for (const char* declaration :
         {"", "int size;", "namespace mine { __constant__ int size; }", "__constant__ const void* size;",
          "__constant__ int other = size, last;"}) {
        CAPTURE(declaration);
        CHECK(copying_to("\"size\"", declaration) == "symbol_names.h");
    }
    CHECK(copying_to("\"size\"", "", "__constant__ int size;") == "symbol_names.h");
    CHECK(copying_to("NAME", "__constant__ int size;") == "symbol_names.h");
    macros += "#define size 4\n";
    CHECK(copying_to("\"size\"", "__constant__ int size;") == "symbol_names.h");
}

TEST_CASE_METHOD(SilentSource, "a kernel's name is unquoted only if it has one address") {
    const auto preferring_cache = [&](const std::string& kernels) {
        return remedy(resolve_symbol_names, kernels + " void set() { cudaFuncSetCacheConfig(\"step\", c); }");
    };
    CHECK(preferring_cache("__global__ void step(int); __global__ void step(int) {}") == "step");
    CHECK(preferring_cache("__global__ void step(int); void step(float) {}") == "symbol_names.h");
    CHECK(preferring_cache("template <class T> __global__ void step(T) {}") == "symbol_names.h");
}

TEST_CASE_METHOD(SilentSource, "the name of an extern variable needs relocatable code") {
    CHECK(copying_to("\"size\"", "extern __constant__ int size;") == "refused");
    macros += "#define __CUDACC_RDC__ 1\n";
    CHECK(copying_to("\"size\"", "extern __constant__ int size;") == "size");
}

TEST_CASE_METHOD(SilentSource, "only an argument that may be a string costs a compile") {
    CHECK(copying_to("table", "__constant__ char table[8];").empty());
    CHECK(compiles.empty());
    CHECK(copying_to("table", "__constant__ char table[8]; struct Mine { const char* table;", "};").empty());
    CHECK(compiles.size() == 1);
}

TEST_CASE_METHOD(SilentSource, "the limit on synchronisation is accepted only in the source that sets it") {
    const auto about = [&](const std::string& body) {
        return remedy(accept_sync_depth, "void f() {" + body + "}");
    };
    CHECK(about("cudaDeviceSetLimit(cudaLimitDevRuntimeSyncDepth, 4);") == "sync_depth.h");
    CHECK(about("cudaLimit l = cudaLimitDevRuntimeSyncDepth; cudaDeviceGetLimit(&n, l);") == "sync_depth.h");
    CHECK(about("set(cudaLimitDevRuntimeSyncDepth); cudaDeviceSetLimit(cudaLimitStackSize, 4);") ==
          "refused");
    CHECK(about("cuCtxSetLimit(CU_LIMIT_DEV_RUNTIME_SYNC_DEPTH, 4);") == "refused");
    CHECK(about("switch (l) { case cudaLimitDevRuntimeSyncDepth: break; }").empty());
}

TEST_CASE_METHOD(SilentSource,
                 "a host pointer is an error again only for code that reads no more than that") {
    const auto about = [&](const std::string& rest) {
        return remedy(keep_pointer_errors,
                      "int f() { cudaPointerAttributes a; int e = cudaPointerGetAttributes(&a, p);" + rest +
                          "}");
    };
    CHECK(about("return e;") == "pointer_attributes.h");
    CHECK(about("return e == cudaErrorInvalidValue ? -1 : a.device;") == "pointer_attributes.h");
    for (const char* rest :
         {"return a.type;", "return a.device;", "return !a.devicePointer;", "return look(&a);"}) {
        CAPTURE(rest);
        CHECK(about(rest).empty());
    }

    // These only share a field's name.
    CHECK(about("devicePointer = buffer.type; return e;") == "pointer_attributes.h");

    const std::string other_call =
        "return e; } int g() { cudaPointerAttributes a; cudaPointerGetAttributes(&a, p);";
    CHECK(about(other_call + "return !a.hostPointer;") == "pointer_attributes.h");
    CHECK(about(other_call + "return a.type;") == "refused");

    // The error would surprise a later cudaGetLastError.
    CHECK(
        remedy(keep_pointer_errors, "void f() { cudaPointerAttributes a; cudaPointerGetAttributes(&a, p); }")
            .empty());
}

TEST_CASE("a registered name matches what the source calls it") {
    CHECK(cudacc_match_name("size", "::size") == cudacc_all_parts_match);
    CHECK(cudacc_match_name("_ZN4grid4sizeE", "grid::size") == cudacc_all_parts_match);
    CHECK(cudacc_match_name("_ZN4grid4sizeE", "size") == cudacc_last_part_matches);
    CHECK(cudacc_match_name("_Z4step4Grid", "step") == cudacc_all_parts_match);
    CHECK(cudacc_match_name("__nv_static_5__a_cu_size", "size") == cudacc_all_parts_match);
    CHECK(cudacc_match_name("_ZN12_INTERNAL_ab12_GLOBAL__N_14sizeE", "size") == cudacc_all_parts_match);
    for (const char* name : {"", "grid", "siz", "sizes", "gridsize", "other::size", "grid::size::more"}) {
        CAPTURE(name);
        CHECK(cudacc_match_name("_ZN4grid4sizeE", name) == cudacc_no_match);
    }
    CHECK(cudacc_match_name("_Z4step4Grid", "Grid") == cudacc_no_match);
}

TEST_CASE("the table of silent changes and the headers have the same names") {
    const auto header = [](const std::string& name) {
        const std::string path = Header::shipped(name).name;
        return SourceFile(path, System::real().read_or_empty(path));
    };
    const SourceFile calls = header("symbol_names.h");
    for (const CallByName& row : silent_change_tables().calls_by_name)
        CHECK(is_in(row.function, calls.tokens, &Token::text));

    const SourceFile macros = header("cccl_macros.h");
    for (const Directive& directive : macros.directives()) {
        if (directive.name != "define")
            continue;
        CAPTURE(directive.arguments[0].text);
        CHECK(std::ranges::any_of(silent_change_tables().vanished_macros, [&](const VanishedMacros& row) {
            return matches_any(row.names, directive.arguments[0].text);
        }));
    }
}
