#include "source/outline.h"
#include "catch.h"
#include "compile_fixture.h"
#include "repair/headers/library_headers.h"
#include "source/line_scans.h"

using namespace cudacc;

namespace {

Outline outline_of(std::string_view output) {
    return {output, [](const std::string& file) { return file == "a.cu"; }};
}

bool text_needs_full_run(const std::string& text) {
    return needs_full_run(SourceFile("a.h", Contents::owning(text)));
}

} // namespace

TEST_CASE("an outline has all of the project's text, and only the macros of installed headers") {
    const Outline outline = outline_of("# 0 \"a.cu\"\n"
                                       "# 0 \"<built-in>\"\n"
                                       "#define __GNUC__ 12\n"
                                       "# 1 \"/usr/lib.h\" 1 3\n"
                                       "/* Say\n#define IN_COMMENT 1\n# 1 \"a.cu\"\n*/ int f();\n"
                                       "auto raw = R\"(\n#define IN_STRING 1\n)\", open = \"/*\";\n"
                                       "// continued \\\n#define BEHIND_BACKSLASH 1\n"
                                       "  /* so */ #define REAL(x) x\n"
                                       "#pragma pack(1)\n"
                                       "#undef GONE\n"
                                       "  # 2 \"a.cu\" 2\n"
                                       "#pragma pack(2)\nint i = REAL(1);\n");
    CHECK(outline.text ==
          "# 0 \"a.cu\"\n# 0 \"<built-in>\"\n#define __GNUC__ 12\n# 1 \"/usr/lib.h\" 1 3\n"
          "#define REAL(x) x\n#undef GONE\n# 2 \"a.cu\" 2\n#pragma pack(2)\nint i = REAL(1);\n");
    CHECK(outline.files == Strings{"a.cu", "/usr/lib.h"});
    CHECK(outline.value_of("__GNUC__") == 12);
    CHECK(outline.defines("REAL"));
    CHECK_FALSE(outline.defines("REA"));
}

TEST_CASE("a quotation mark is open only outside comments, literals and directives") {
    using enum DigitSeparators;
    CHECK(has_open_quote("#if 0\nIt's off.\n#endif\n", known));
    CHECK(has_open_quote("#if 0\n3\" wide\n#endif\n", known));
    CHECK(has_open_quote("int i = 1'000;\n", unknown));
    CHECK_FALSE(has_open_quote("int i = 1'000;\n", known));
    CHECK_FALSE(has_open_quote("// it's\n/*\nit's\n*/ f('\\'', '\"', \"it's\");\n#error it's\n", unknown));
}

TEST_CASE("what the two steps would change takes a full run") {
    for (const char* text : {"int i = __COUNTER__;", "bool b = __has_builtin(f);", "_Pragma(\"once\")",
                             "#pragma omp barrier", "#line 7", "# 7 \"b.y\"", "%:define A", "f(R\"(a)\");"})
        CHECK(text_needs_full_run(text));
    CHECK_FALSE(text_needs_full_run("#pragma once\n#if __has_include(<a.h>)\n#pragma unroll\n#endif\n"));
}

TEST_CASE(
    "pop_macro matters only for a macro that is defined, and as a directive only if the project uses it") {
    const Outline outline =
        outline_of("# 1 \"/usr/lib.h\"\n#define min 1\n#define SOURCE 1\n# 1 \"a.cu\"\nint i = min;\n");
    CHECK(may_restore_macro("#pragma pop_macro(\"min\")", outline));
    CHECK_FALSE(may_restore_macro("int i;\n # pragma pop_macro(\"SOURCE\")", outline));
    CHECK(may_restore_macro("_Pragma(\"pop_macro(\\\"SOURCE\\\")\")", outline));
    CHECK_FALSE(may_restore_macro("_Pragma(\"pop_macro(\\\"max\\\")\") // pop_macro for max", outline));
    CHECK(may_restore_macro("#define POP(name) PRAGMA(pop_macro(#name))", outline));
}

TEST_CASE_METHOD(CompileFixture, "a macro's parameter declares nothing") {
    const Call typed = call("nvcc -c a.cu");
    const TranslationUnit unit{.compilation = {}, .paths = {"/usr/thrust/a.h"}, .own_files = {}};
    const auto may_declare_count = [&](const std::string& header) {
        system.files["/usr/thrust/a.h"] = header;
        return may_be_declared("thrust::count", unit, {system, settings, typed.command(), {}, "/scratch"});
    };
    CHECK_FALSE(may_declare_count("#define DISPATCH(call, count) call(count)\n"));
    CHECK(may_declare_count("#define DECLARE(type) type count();\n"));
    CHECK(may_declare_count("#define ALIAS (count)\n"));
}
