#include "catch.h"
#include "repair/age/host_code.h"
#include "repair/age/program_age.h"
#include "repair/age/reachable_ends.h"
#include "repair/age/result_uses.h"

using namespace cudacc;

namespace {

// "name:result" for each body that owes a value.
std::string functions_with_results(std::string_view text) {
    const std::vector<Token> code = tokenize(text);
    return join(mapped(filtered(function_bodies(code), &FunctionBody::has_result),
                       [](const FunctionBody& body) { return body.name + ":" + join(body.result, ""); }));
}

bool result_of_f_may_be_used(std::string_view text) {
    return !uses_of_result("f", tokenize(text)).empty();
}

bool needs_trial(std::string_view text) {
    const std::vector<Token> code = tokenize(text);
    return !blocks_that_may_lack_return(function_bodies(code), code).empty();
}

bool may_reach_end_of(const std::string& statements) {
    return needs_trial("int f(int a) { " + statements + " }");
}

Finding repair_of(Topic topic, Fixes fixes = {}) {
    return {.verdict = Verdict::repair, .topic = topic, .plan = {.fixes = std::move(fixes)}};
}

} // namespace

TEST_CASE("only a repair that a new program would not need shows age") {
    CHECK(shows_age(repair_of(Topic::old_sdk)));
    CHECK(!shows_age(repair_of(Topic::missing_library)));
    CHECK(!shows_age(Finding{Verdict::refusal, Topic::old_sdk}));
    CHECK(shows_age(repair_of(Topic::language_standard, {SetStandard{{2014}}})));
    CHECK(!shows_age(repair_of(Topic::language_standard, {SetStandard{{2017}}})));
    CHECK(shows_age(repair_of(Topic::library_name, {ReplaceArgument{Option::library, "cutil", {}}})));
    CHECK(!shows_age(repair_of(Topic::library_name, {ReplaceArgument{Option::library, "gl", {"-lGL"}}})));
    CHECK(!shows_age(repair_of(Topic::nvcc_option,
                               {ReplaceArgument{Option::other, "", {"-Xcompiler", "-Wall"}, {"-Wall"}}})));
}

TEST_CASE("the bodies that owe a value are told from other braces") {
    CHECK(functions_with_results("void a() {} static void* b() {} int main() {}") == "b:void*");
    CHECK(functions_with_results("struct S { S() : m(1) {} ~S() {} public: int a() const {} };") == "a:int");
    CHECK(functions_with_results("template <class T> T S<T>::a(int n) { if (n) { for (;;) {} } }") == "a:T");
    CHECK(functions_with_results("S& operator+=(int) {} bool operator()(int) {}") ==
          "operator +=:S& operator ():bool");
    CHECK(functions_with_results("void a() { g([&](int n) -> long {}, [] {}); int b[] = {1}; }") == ":long");
    CHECK(functions_with_results("__attribute__((host)) auto a() -> int {}") == "a:int");
    CHECK(functions_with_results("void (*a(int))(int) {} void b(int (*c)(int)) {}") == "a:void*");
}

TEST_CASE("a lambda that returns the call of one without a result owes nothing") {
    CHECK(functions_with_results("void a() { [&] { if (n) return [&] { g(); }(); }(); }").empty());
    CHECK(functions_with_results("void a() { [&] { return ([&] { return [] {}(); })(); }(); }").empty());
    CHECK(functions_with_results("void a() { [&] { if (n) return [] { return 1; }(); }(); }") ==
          ":auto :auto");
    CHECK(functions_with_results("void a() { [&] { if (n) return [] {}; }(); }") == ":auto");
    CHECK(functions_with_results("void a() { [&] { if (n) return [] {}(), 1; }(); }") == ":auto");
}

TEST_CASE("a function is spared the trial only if every way through it ends in a return") {
    for (const char* text :
         {"g(); return 1;", "if (a) return 1; else { g(); return 2; };", "{ throw 1; }",
          "if (a) return 1; else if (g()) return 2; else return 3;", "for (;;) { g(); } done: return 1;",
          "do g(); while (a); return [] { return 1; }();", "try { return g(); } catch (...) { return 0; }",
          "switch (a) { case E::one: return 1; default: return 2; }"}) {
        CAPTURE(text);
        CHECK(!may_reach_end_of(text));
    }
    for (const char* text : {"",
                             "if (a) return 1;",
                             "if (a) return 1; else if (g()) return 2;",
                             "if (a) g(); else return 1;",
                             "if (a) if (g()) return 1; else return 2;",
                             "while (a) return 1;",
                             "for (; a;) { return 1; }",
                             "while (a) if (g()) return 1; else return 2;",
                             "do { if (a) break; return 1; } while (0);",
                             "if (a) goto end; return 1; end:;",
                             "if (a) return; else return 1;",
                             "[] { return 1; }();",
                             "try { return g(); } catch (int) {} catch (...) { return 0; }",
                             "switch (a) { case 1: return 1; }",
                             "switch (a) { case 1: break; default: return 2; }",
                             "switch (a) { case 1: return 1; default:; }",
                             "switch (a) { case 1: switch (g()) { default: return 2; } }",
                             "switch (a) { case 1: struct S { S() = default; }; return 1; }",
                             "if (a) [[likely]] { g(); } else return 1;",
                             "return g(); } catch (...) {",
                             "if (",
                             "switch"}) {
        CAPTURE(text);
        CHECK(may_reach_end_of(text));
    }
}

TEST_CASE("a function whose head is not understood gets the trial") {
    for (const char* text :
         {"f(int n) { g(); }", "static f() { g(); }", "int (max)(int n) { g(); }", "int ::n::f() { g(); }",
          "int App::main() { g(); }", "struct App { int main() { g(); } };", "void (&f())(int) { g(); }",
          "template <int N, bool B = N < 4> int f() { g(); }",
          "template <class T> requires (A<T>) int f(T) { g(); }",
          "void f() { if (a) [&]() -> int { g(); }(); }", "void f() { if (a) [] { if (b) return 1; }(); }"}) {
        CAPTURE(text);
        CHECK(needs_trial(text));
    }
    for (const char* text :
         {"int main() { g(); }", "struct __attribute__((packed)) S { S() : m(1) {} ~S() {} }; S::S(int) {}",
          "void f() { if (a) { g(); } else if (b) {} else {} for (;;) { g([] { h(); }); } do {} while (a); }",
          "int a[2][1] = {{1}, {2}}; enum E { e }; namespace n { extern \"C\" {} }",
          "void f() { switch (a) { case (1): {} } try {} catch (...) {} }",
          "int (max)(int n) { return n; }"}) {
        CAPTURE(text);
        CHECK(!needs_trial(text));
    }
}

TEST_CASE("a parameter is named by its last word before any default") {
    const std::vector<Token> code = tokenize("int S::f(const S* a, int b = g(1, 2), S& c) {}");
    CHECK(parameters_of(function_bodies(code).at(0), code) == Strings{"a", "b", "c"});
}

TEST_CASE("a call is final if nothing follows it in its branch") {
    const std::vector<Token> code =
        tokenize("int f(int n) { a(); if (n) { b(); } else if (n > 1) return c(); else d(); }");
    CHECK(final_calls_of(function_bodies(code).at(0), code) == Strings{"b", "d"});
}

TEST_CASE("a result is unused only where the call is a whole statement") {
    for (const char* text :
         {"int f(int);", "char* S::f(int) const {}", "{ if (a < b) f(1); else p->q[2].f(3); }",
          "{ (void)f<int>(1); }", "{ switch (n) { case 1: f(1); } }", "#endif\nint f();",
          "struct S { virtual int f() = 0; };", "void (*f(int))(int) {}", "{ int f = 1; g(f); }",
          "void g(int f) { h(f); }", "{ x = s.f; }"}) {
        CAPTURE(text);
        CHECK(!result_of_f_may_be_used(text));
    }
    for (const char* text :
         {"{ x = f(1); }", "{ return f(1); }", "{ return a * f(1); }", "{ out << f(1); }", "{ if (f(1)) {} }",
          "{ for (; f(1);) {} }", "{ f(1)->go(); }", "{ g(f); }", "{ x = c ? 1 : f(1); }", "{ f(1) && g(); }",
          "#define RUN f(1);\n", "int a[] = {f(1)};", "{ *f() = 0; }", "{ { int f = 1; } g(f); }",
          "void g(int f); void h() { g(f); }", "{ int f; g(&S::f); }"}) {
        CAPTURE(text);
        CHECK(result_of_f_may_be_used(text));
    }
}

TEST_CASE("a trial's warning counts only if it points into the project's code") {
    const std::vector<HostWarning> warnings =
        parse_host_warnings("/usr/include/a.h:3:1: warning: no return [-Wreturn-type]\n"
                            "cudacc-tokens:12:1: warning: no return [-Wreturn-type]\n");
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0].token == 11);
    CHECK(warnings[0].option == "return-type");
}
