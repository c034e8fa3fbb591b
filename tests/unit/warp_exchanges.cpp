// The reader of PTX, and the search for memory that a warp's threads exchange.
#include "catch.h"
#include "fake_system.h"
#include "repair/architecture/launch_aliases.h"
#include "repair/warp/exchanges.h"
#include "repair/warp/spinning.h"
#include "tiny_ptx.h"

using namespace cudacc;

namespace {

std::string strongest_exchange(const std::string& body, const std::string& functions = "") {
    const std::vector<Exchange> exchanges = find_exchanges(read_ptx(functions + tiny_kernel(body)));
    if (exchanges.empty())
        return "none";
    const Certainty certainty = std::ranges::max(mapped(exchanges, &Exchange::certainty));
    if (certainty == Certainty::evident)
        return "evident";
    return certainty == Certainty::unclear_in_shared ? "unclear in shared" : "unclear in global";
}

std::string in_odd_launch(const std::string& body) {
    REQUIRE(strongest_exchange(body) == "none");
    const std::vector<Exchange> exchanges =
        find_exchanges(read_ptx(tiny_kernel(body)), {.allows_for_odd_launches = true});
    if (exchanges.empty())
        return "none";
    return exchanges[0].certainty == Certainty::remote ? "remote" : "possible";
}

// Some threads skip the first part.
std::string after_branch(const std::string& first, const std::string& second) {
    return fmt::format("ld.shared.u32 %data, [%cell]; setp.eq.s32 %p, %data, 0; @%p bra join; {} join: {}",
                       first, second);
}

// Under a condition, each thread adds a later cell to its own.
std::string reduction_step(const std::string& condition, const std::string& distance) {
    return fmt::format("{} @!%p bra done; mad.lo.s32 %later, {}, 4, %cell; ld.shared.u32 %v, [%later];"
                       "st.shared.u32 [%cell], %v; done:",
                       condition, distance);
}

} // namespace

TEST_CASE("PTX is read into functions, variables and lines") {
    const PtxModule module = read_ptx(R"(.extern .func vprintf(.param .b64 format);
.global .b8 table[2] = {1, 2};
.extern .shared .align 16 .b8 dynamic[];
.visible .func (.param .b32 result) f(.param .align 8 .b8 first[16]) // }
{
    .loc 1 7 3
    .loc 2 9 1, function_name $L__info_string0, inlined_at 1 7 3
again:
    { .reg .b32 t; @!%p ld.shared::cta.v2.u32 {t, %r}, [dynamic+-8]; }
}
.file 2 "a b.h"
.section .debug_str { .b8 1,2 })");
    REQUIRE(module.functions.size() == 1);
    const PtxFunction& function = module.functions.at("f");
    CHECK(function.results == Strings{"result"});
    CHECK(function.parameters == Strings{"first"});
    REQUIRE(function.body.size() == 2);
    const PtxInstruction& load = function.body[1];
    CHECK(load.space() == MemorySpace::shared);
    CHECK(load.results() == Strings{"t#2", "%r"});
    CHECK(load.sources() == Strings{"dynamic", "-8"});
    CHECK_FALSE(load.guard_value);
    CHECK(mapped(load.lines, &PtxLine::line) == std::vector{9, 7});
    CHECK(module.files.at(2) == "a b.h");
    CHECK(module.variables.at("table").space == MemorySpace::global);
    CHECK(module.variables.at("dynamic").is_extern);
}

TEST_CASE("a barrier parts two accesses only if every path has it") {
    const std::string store = "st.shared.u32 [%cell], %x;";
    const std::string load = "ld.shared.u32 %v, [%cell+4];";
    CHECK(strongest_exchange(store + load) == "evident");
    CHECK(strongest_exchange(store + "bar.sync 0;" + load) == "none");
    CHECK(strongest_exchange(store + "bar.warp.sync -1;" + load) == "none");
    CHECK(strongest_exchange(store + "membar.cta;" + load) == "evident");
    CHECK(strongest_exchange(store + "@%p bra skip; bar.sync 0; skip:" + load) == "evident");
    CHECK(strongest_exchange("again:" + store + "bar.sync 0;" + load + "@%p bra again;") == "evident");
}

TEST_CASE("a store may overtake a neighbour's load unless it waits for the value") {
    const auto may_overtake = [](const std::string& rest) {
        const PtxModule module = read_ptx(tiny_kernel("ld.shared.u32 %v, [%cell+4];" + rest));
        return is_in(true, find_exchanges(module, {.stops_at_fences = true}), &Exchange::store_may_overtake);
    };
    CHECK(may_overtake("st.shared.u32 [%cell], %x;"));
    CHECK_FALSE(may_overtake("membar.cta; st.shared.u32 [%cell], %x;"));
    CHECK_FALSE(may_overtake("add.s32 %sum, %v, 1; st.shared.u32 [%cell], %sum;"));
    CHECK_FALSE(may_overtake("setp.eq.s32 %p, %v, 0; @%p bra done; st.shared.u32 [%cell], %x; done:"));
}

TEST_CASE("the arms of a branch run side by side only if it parts the threads") {
    const std::string arms =
        "@%p bra other; st.shared.u32 [cells], %x; ret; other: ld.shared.u32 %v, [cells];";
    CHECK(strongest_exchange("setp.ne.s32 %p, %x, 0;" + arms) == "evident");
    CHECK(strongest_exchange("setp.ne.s32 %p, %n, 0;" + arms) == "none");
}

TEST_CASE("a condition keeps threads apart only if it fits the distance") {
    CHECK(strongest_exchange(reduction_step("setp.lt.u32 %p, %x, 8;", "8")) == "none");
    CHECK(strongest_exchange(reduction_step("setp.le.u32 %p, %x, 8;", "8")) == "evident");
    CHECK(strongest_exchange(reduction_step("setp.lt.u32 %p, %x, %n;", "%n")) == "none");
    CHECK(strongest_exchange(reduction_step("setp.le.u32 %p, %x, %n;", "%n")) == "unclear in shared");
    const std::string every_fourth = "and.b32 %low, %x, 3; setp.eq.s32 %p, %low, 0;";
    CHECK(strongest_exchange(reduction_step(every_fourth, "2")) == "none");
    CHECK(strongest_exchange(reduction_step(every_fourth, "4")) == "evident");
    CHECK(strongest_exchange(reduction_step("setp.eq.s32 %p, %x, 0;", "%n")) == "none");
}

TEST_CASE("a loop keeps to a thread's own elements only if it steps over the block") {
    const auto loop_with_step = [](const std::string& step) {
        return fmt::format("mov.u64 %at, %element; again: ld.global.u32 %v, [%at]; st.global.u32 [%at], %v;"
                           "mad.wide.u32 %at, {}, 4, %at; @%p bra again;",
                           step);
    };
    CHECK(strongest_exchange(loop_with_step("%ntid.x")) == "none");
    CHECK(strongest_exchange(loop_with_step("256")) == "none");
    CHECK(strongest_exchange(loop_with_step("1")) == "unclear in global");
    CHECK(strongest_exchange(loop_with_step("%n")) == "unclear in global");
}

TEST_CASE("an element is a thread's own only if its address tells the thread") {
    const auto update_at = [](const std::string& index) {
        return index + "mad.lo.s32 %at, %i, 4, cells; st.shared.u32 [%at], %x; ld.shared.u32 %v, [%at];";
    };
    CHECK(strongest_exchange(update_at("and.b32 %i, %x, 31;")) == "none");
    CHECK(strongest_exchange(update_at("and.b32 %i, %x, 7;")) == "evident");
    CHECK(strongest_exchange(update_at("shr.u32 %i, %x, 5;")) == "evident");
    CHECK(strongest_exchange(update_at("and.b32 %lane, %x, 31; sub.s32 %i, %x, %lane;")) == "evident");
    CHECK(strongest_exchange(update_at("mov.u32 %y, %tid.y; mov.u32 %i, %x;")) == "unclear in shared");
}

TEST_CASE("two parameters are two buffers, unless both are volatile") {
    const std::string copy = "mad.wide.s32 %to, %x, 4, %other; ld.global.u32 %v, [%element+4];"
                             "st.global.u32 [%to], %v;";
    CHECK(strongest_exchange(copy) == "none");
    CHECK(strongest_exchange(replace_all(copy, "%other", "%buffer")) == "evident");
    CHECK(strongest_exchange(replace_all(copy, ".global", ".volatile.global")) == "evident");
}

TEST_CASE("atomics exchange nothing until their result is read in another way") {
    const std::string count = "atom.shared.add.u32 %old, [cells], 1;";
    CHECK(strongest_exchange(count + count) == "none");
    CHECK(strongest_exchange(count + "ld.shared.u32 %v, [cells];") == "evident");
    CHECK(strongest_exchange(count + "atom.shared.add.u32 %v, [cells], 0;") == "evident");
    const std::string swap = "ld.shared.u32 %seen, [cells]; atom.shared.cas.b32 %old, [cells], %seen, %x;";
    CHECK(strongest_exchange(swap) == "none");
    CHECK(strongest_exchange(swap + "ld.shared.u32 %v, [cells];") == "evident");
}

TEST_CASE("a call is followed, and one into another source may touch shared memory") {
    const std::string peek =
        ".func peek(.param .b32 at) { ld.param.u32 %x, [at]; ld.shared.u32 %v, [%x]; ret; }";
    const auto store_and_peek = [](const std::string& address) {
        return "st.shared.u32 [%cell], %x; add.s32 %next, %cell, 4;"
               "{ .param .b32 param0; st.param.b32 [param0+0], " +
               address + "; call.uni peek, (param0); }";
    };
    CHECK(strongest_exchange(store_and_peek("%cell"), peek) == "none");
    CHECK(strongest_exchange(store_and_peek("%next"), peek) == "evident");
    CHECK(strongest_exchange(store_and_peek("%cell")) == "unclear in shared");
}

TEST_CASE("a distance that a loop halves leads out of a thread's row") {
    const auto along_rows = [](const std::string& step) {
        return "mul.lo.s32 %row, %x, %n; mad.wide.s32 %own, %row, 4, %buffer; mov.u32 %k, %n;"
               "again: mad.wide.s32 %at, %k, 4, %own; ld.global.u32 %v, [%at]; st.global.u32 [%own], %v;" +
               step + "@%p bra again;";
    };
    CHECK(strongest_exchange("mov.u32 %k, 0;" +
                             replace_all(along_rows("add.s32 %k, %k, 1;"), "mov.u32 %k, %n;", "")) == "none");
    CHECK(strongest_exchange(along_rows("shr.u32 %k, %k, 1;")) == "unclear in global");
}

TEST_CASE("the order of two writes counts if one picks a cell of what the other fills") {
    const std::string fill = "st.global.u32 [%element], 1;";
    CHECK(strongest_exchange(fill + "mad.wide.s32 %at, %n, 4, %buffer; st.global.u32 [%at], 0;") ==
          "unclear in global");
    CHECK(strongest_exchange(fill + "mad.wide.s32 %at, %n, 4, %element; st.global.u32 [%at], 0;") == "none");
    const std::string chosen = "mad.wide.s32 %from, %x, 4, %other; ld.global.u32 %i, [%from];"
                               "mad.wide.s32 %at, %i, 8, %buffer; st.global.u32 [%at], 0;";
    CHECK(strongest_exchange(fill + chosen) == "unclear in global");
    CHECK(strongest_exchange(chosen + "st.global.u32 [%at+4], 1;") == "none");
}

TEST_CASE("two parameters are one buffer if a launch says so") {
    const auto has_exchange = [](const std::string& launch) {
        PtxModule module = read_ptx(tiny_kernel(
            "mad.wide.s32 %to, %x, 4, %other; ld.global.u32 %v, [%element]; st.global.u32 [%to], %v;"));
        FakeSystem system;
        system.files["a.cu"] = launch;
        add_aliased_kernels(module, {SourceFile("a.cu", system.read_or_empty("a.cu"))});
        return !find_exchanges(module).empty();
    };
    CHECK(has_exchange("k<<<dim3(1, 1), 32>>>(a + 1, a, 0);"));
    CHECK(has_exchange("k<<<1, 32>>>(&a[1], a, 0);"));
    CHECK_FALSE(has_exchange("k<<<1, 32>>>(a, a, 0);"));
    CHECK_FALSE(has_exchange("k<<<1, 32>>>(a + 1, b, 0);"));
    CHECK_FALSE(has_exchange("other<<<1, 32>>>(a + 1, a, 0);"));
}

TEST_CASE("any two parameters may be one buffer, once a branch lets a thread get ahead") {
    const std::string store = "st.global.u32 [%element], %x;";
    const std::string load = "mad.wide.s32 %from, %x, 4, %other; ld.global.u32 %v, [%from];";
    CHECK(in_odd_launch(store + load) == "none");
    CHECK(in_odd_launch(after_branch(store + load, "")) == "none");
    CHECK(in_odd_launch(store + after_branch("mov.u32 %spare, 0;", load)) == "none");
    CHECK(in_odd_launch(after_branch(store, load)) == "possible");
    CHECK(in_odd_launch(after_branch("mov.u32 %spare, 0;", store + load)) == "possible");
    CHECK(in_odd_launch(after_branch(store, "bar.sync 0;" + load)) == "none");
    CHECK(in_odd_launch(after_branch(store, replace_all(load, ".global", ".global.nc"))) == "none");
    CHECK(in_odd_launch("mov.u32 %block, %ctaid.x;" + after_branch(store, load)) == "remote");
    CHECK(in_odd_launch("bar.sync 0;" + after_branch(store, load)) == "remote");
}

TEST_CASE("a thread that gets ahead may leave its row, or have its write overwritten") {
    const std::string rows = "mul.lo.s32 %row, %x, %n; mad.wide.s32 %own, %row, 4, %buffer;";
    const std::string store = "st.global.u32 [%own], %x;";
    CHECK(in_odd_launch(rows + after_branch(store, "ld.global.u32 %v, [%own+32];")) == "possible");
    CHECK(in_odd_launch(after_branch("st.global.u32 [%element], 1;",
                                     "mad.wide.s32 %at, %n, 4, %element; st.global.u32 [%at], 0;")) ==
          "possible");
    CHECK(in_odd_launch(after_branch("st.global.u32 [%element], 1;", "ld.global.u32 %v, [%element];")) ==
          "none");
}

TEST_CASE(
    "threads that differ in a dimension that the kernel does not read part only by a value of their own") {
    const std::string own = after_branch("st.global.u32 [%element], %x;", "ld.global.u32 %v, [%element];");
    CHECK(in_odd_launch(own) == "none");
    CHECK(in_odd_launch("mov.u32 %lane, %laneid;" + own) == "possible");
}

TEST_CASE("threads spin within a warp only if several wait for a fixed value") {
    const auto spins = [](const std::string& body) {
        return may_spin_within_warp(read_ptx(tiny_kernel(body)));
    };
    const std::string lock = "again: atom.global.cas.b32 %old, [%buffer], 0, 1; @%p bra again;";
    CHECK(spins(lock));
    CHECK(spins("again: ld.volatile.shared.u32 %v, [cells]; @%p bra again;"));
    CHECK_FALSE(spins("setp.ne.s32 %q, %x, 0; @%q bra done;" + lock + "done:"));
    CHECK_FALSE(spins("mov.u32 %old, 0;" + replace_all(lock, ", 0, 1", ", %old, 1")));
    CHECK_FALSE(spins(fmt::format("again: {} @%p bra again;", k_volatile_exchange)));
}

TEST_CASE("PTX that is cut off anywhere is still read") {
    const std::string whole = tiny_kernel(k_volatile_exchange);
    const size_t end_of_kernel = whole.rfind('}');
    for (size_t length = 0; length <= whole.size(); length++)
        CHECK(evidently_needs_lockstep(read_ptx(whole.substr(0, length))) == (length > end_of_kernel));
}
