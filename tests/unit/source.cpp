#include "catch.h"
#include "fake_system.h"
#include "source/declarations.h"
#include "source/definitions.h"
#include "source/project_tree.h"
#include "source/top_level_names.h"
#include "source/translation_unit.h"
#include "util/files.h"

#include <random>

using namespace cudacc;

namespace {

std::string identifiers_in(std::string_view text) {
    return join(mapped(filtered(tokenize(text), &Token::is_identifier),
                       [](const Token& token) { return std::string(token.text); }));
}

std::string defined_in(const std::string& path, std::string_view text) {
    return join(mapped(definitions_in(path, {text}), &SourceDefinition::name));
}

} // namespace

TEST_CASE("comments and strings hold no code") {
    CHECK(identifiers_in("a /* b */ c // d \\\n e\n f") == "a c f");
    CHECK(identifiers_in(R"(a "b \" c" 'd' '"' e)") == "a e");
    CHECK(identifiers_in("a u8R\"x(b )\" c\n)x\" d") == "a d");
    CHECK(identifiers_in("1'000 a 1e+5f b 0x1p-3 c") == "a b c");
    CHECK(identifiers_in("#error don't\na") == "error don a");
    CHECK(identifiers_in("#include <sys//x.h>\na") == "include a");
}

TEST_CASE("a file as Windows saves it has the same tokens") {
    const std::vector<Token> tokens = tokenize("\xef\xbb\xbf#define A \\\r\n  b\r\nc\r\n");
    REQUIRE(tokens.size() == 5);
    CHECK(tokens[0].starts_directive);
    CHECK((tokens[3].text == "b" && tokens[3].in_directive && tokens[3].line == 2));
    CHECK((tokens[4].text == "c" && !tokens[4].in_directive && tokens[4].line == 3));
}

TEST_CASE("in any text, spans give the tokens back in order") {
    std::mt19937 random(3);
    const Strings pieces{"a",  "R\"(", ")\"", "\"",      "'", "\\", "\n", "/*",
                         "*/", "//",   "#",   "include", "<", "1",  " ",  "\xff"};
    for (int i = 0; i < 2000; i++) {
        std::string text;
        for (size_t count = random() % 12; count > 0; count--)
            text += pieces[random() % pieces.size()];
        size_t end = 0;
        for (const Token& token : tokenize(text)) {
            REQUIRE(token.offset >= end);
            REQUIRE(text.substr(token.offset, token.span().length) == token.text);
            REQUIRE(token.line == 1 + std::count(text.begin(), text.begin() + token.offset, '\n'));
            end = token.offset + token.text.size();
        }
    }
}

TEST_CASE("the compiler's list of headers is read with make's escapes") {
    CHECK(parse_dependencies("a.o : a.cu \\\n my\\ dir/b.h c$$\\#.h\n") ==
          Strings{"a.cu", "my dir/b.h", "c$#.h"});
    CHECK(parse_dependencies("").empty());
}

TEST_CASE("an #error reads the same from gcc and from clang") {
    const auto message_of = [](const char* output) { return parse_errors(output).at(0).message; };
    CHECK(message_of("a.h:1:2: error: #error too old\n    1 | #error too old\n") == "#error too old");
    CHECK(message_of("a.h:1:2: error: too old\n#error too old\n ^\n") == "#error too old");
    CHECK(message_of("a.h:1:4: error: \"too old\"\n    1 | #  error \"too old\"\n") == "#error 'too old'");
    CHECK(message_of("a.h:1:9: error: missing quote\n    1 | #error isn't new\n") == "missing quote");
}

TEST_CASE("a sentence that CUDA 12.0 breaks to name a declaration is one message") {
    const std::vector<Diagnostic> errors =
        parse_errors("a.cu(13): error: function \"f(char *)\"\nf.h(62): here cannot be referenced\n");
    REQUIRE(errors.size() == 1);
    CHECK(errors[0].place() == "a.cu:13");
    CHECK(errors[0].message == "function 'f(char *)' cannot be referenced");
}

TEST_CASE("a diagnostic keeps its column") {
    CHECK(parse_errors("a.c:3:9: error: wrong").at(0).column == 9);
    CHECK(parse_errors("a.cu(3): error: wrong\n  int x = y;\n          ^\n").at(0).column == 9);
    CHECK(parse_errors("a.c:3: error: wrong").at(0).column == 0);
}

TEST_CASE("the preprocessor's output shows who declared a name") {
    const Declarations declarations(
        Contents::owning("# 7 \"/usr/include/zlib.h\" 3\nextern \"C\" {\nint crc32(int adler32);\n}\n"
                         "# 2 \"my \\\"file\\\".c\"\nint adler32(int);\nint (*p)(int) = crc32;\nint f() { "
                         "return crc32(0); }"),
        {.source = "m.c", .folder = working_folder()});
    CHECK(declarations.of("crc32") == std::vector<Place>{{"/usr/include/zlib.h", 8}});
    CHECK(declarations.of("adler32") == std::vector<Place>{{"my \"file\".c", 2}});
}

TEST_CASE("the host's declarations come from nvcc's own temporary file, if only one can be that") {
    FakeSystem system;
    system.tool = [](const Strings& command) {
        return Captured{{}, is_in("-U__CUDA_ARCH__", command) ? "int anew();" : "int on_device();"};
    };
    const auto declares = [&](const std::string& name) {
        const Compilation compilation{"nvcc", "", Dialect::nvcc, {}, "", "a.cu", working_folder()};
        return !Declarations::read_for_host(system, compilation, "/t/tmpxft_1f_00-11_a.o").of(name).empty();
    };
    system.files = {{"/t/tmpxft_2f_00-5_a.cpp4.ii", "int of_another_nvcc();"},
                    {"/t/tmpxft_1f_00-7_b_a.cpp4.ii", "int of_another_source();"},
                    {"/t/tmpxft_1f_00-9_a.cpp1.ii", "int on_device();"}};
    CHECK(declares("anew"));
    system.files["/t/tmpxft_1f_00-5_a.cpp4.ii"] = "int kept();";
    CHECK(declares("kept"));
    system.files["/t/tmpxft_1f_00-3_a.cpp4.ii"] = "int stale();";
    CHECK(declares("anew"));
}

TEST_CASE("a definition is told from a declaration, a call and a private name") {
    CHECK(defined_in("a.c",
                     "int a(int); static int b() {} int c(x) int x; { return a(x); } double y0 = 1, y1;") ==
          "c y0 y1");
    CHECK(defined_in(
              "a.cpp",
              "extern int a; extern \"C\" { int b() { return 0; } } int T::c() {} inline int d() {}") == "b");
    CHECK(defined_in("a.c", "int a(int) asm(\"b\"); EXPORT(1) int c(void) {}") == "EXPORT c");
    CHECK(defined_in("a.f90", "interface\nsubroutine a(x)\nend subroutine a\nend interface\nreal function "
                              "B(x) ! subroutine c\nend function b") == "b_");
}

TEST_CASE("a declaration of a name is told from a use of it") {
    const auto declares = [](std::string_view text) {
        return !top_level_names({"a.h", {text}}, "it").empty();
    };
    for (const char* text :
         {"#define it 1", "int it;", "int a = 1, it = 2;", "int a[] = {1}, it[2];", "const int& it(Name);",
          "template <class T = int> Box<T> it(T);", "typedef void (*it)(int);", "int (it)(int);",
          "typedef struct { int a; } it;", "struct it : Base {};", "using it = long;", "using own::it;",
          "enum { a,\n#if X\nit\n#endif\n};", "extern \"C\" { char* const it = 0; }", "Logger it{1};",
          "API(int) it(int);", "DECLARE(it)", "struct A { friend int it(A); };",
          "#if X\nvoid f() {\n#else\nvoid f(int) {\n#endif\n}\nint it;"}) {
        CAPTURE(text);
        CHECK(declares(text));
    }
    for (const char* text :
         {"#define a it", "it f(it a, it);", "int a = 2 * it;", "int a[2 * it];", "typedef it id;",
          "extern it (*hook)();", "Map<int, it, Less> all;", "struct it now;", "struct A : public it {};",
          "using std::it;", "struct A { int it; };", "void f() { int it; }", "enum class E { it };",
          "enum { a = it };", "int all[] = {it, it};", "A::A() : a(1), it(2) {}", "int A::it() {}"}) {
        CAPTURE(text);
        CHECK_FALSE(declares(text));
    }
}

TEST_CASE("the walk of the project keeps the order of its folders, and stops at its limit") {
    FakeSystem system;
    system.files = {{"/project/b/b.h", ""}, {"/project/b/notes.txt", ""}, {"/project/a/a.h", ""}};
    CHECK(files_around({"b", "a", "a/../b"}, system) == Strings{"/project/b/b.h", "/project/a/a.h"});
    CHECK(walk_project({"b", "a"}, is_header_name, {.files = 1}, system) == Strings{"/project/b/b.h"});
}
