// nvcc often needs an older g++ than the one that compiles a program's other sources. Their objects then call
// what only the newer libstdc++ has, such as __cxa_call_terminate, and the link with the older g++ fails. Or
// the link succeeds, and the program crashes at std::cout, or the system's libstdc++ is too old to load it.
//
// A libstdc++ serves the objects of every earlier g++, so the newer one is always right.
#include "repair/explain/wording.h"
#include "repair/libraries/unfound_libraries.h"
#include "repair/link_evidence.h"
#include "tables/machine.h"
#include "toolchain/host_compiler.h"
#include "toolchain/programs.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

constexpr std::string_view k_cxx_runtime = "libstdc++.so.6";

// A name in namespace std, or one of the ABI's. It errs towards yes.
bool may_belong_to_cxx_runtime(const Need* need) {
    static const Regex name("^(__cxa_|_Z[A-Z]*(S[tabsiod]|10__cxxabiv1|9__gnu_cxx)|_ZT[IS]P?K?D)");
    return name.search(std::string(need->name.text)).has_value();
}

// Up to gcc 12, <iostream> made each source construct std::cout. Now libstdc++ does that itself, and the
// header only names this symbol. Nothing refers to it, so the linker does not miss it.
constexpr int k_first_gcc_to_start_streams = 13;
constexpr std::string_view k_streams_initialiser = "_ZSt21ios_base_library_initv";
constexpr std::string_view k_streams_constructor = "_ZNSt8ios_base4InitC1Ev";

// Reads only the output, since every sound link comes here. Each compiler leaves its version in .comment.
bool mixes_old_linker_and_new_objects(const LinkModel& link) {
    const LinkItem* start_file = find_first(link.command.items, [](const LinkItem& item) {
        return file_name(item.name).starts_with("crtbegin");
    });
    if (!start_file || leading_number(file_name(folder_of(start_file->name))) >= k_first_gcc_to_start_streams)
        return false;
    const Binary& output = link.search.binaries().open(link.command.output);
    const Strings compilers = split(output.section(".comment"), std::string_view("\0", 1));
    return std::ranges::any_of(compilers, [](const std::string& compiler) {
        const size_t version = compiler.find(") ");
        return compiler.starts_with("GCC: ") && version != std::string::npos &&
               leading_number(compiler.substr(version + 2)) >= k_first_gcc_to_start_streams;
    });
}

bool names_symbol_like(const Binary& file, const std::string& wildcard) {
    if (file.image)
        return std::ranges::any_of(file.imports(),
                                   [&](const Import& one) { return matches(wildcard, one.name); });
    return file.object && std::ranges::any_of(file.object->symbols(), [&](const Symbol& symbol) {
               return !symbol.defined && matches(wildcard, symbol.name);
           });
}

// That symbol, if the linked program uses a standard stream which nothing constructs.
Needs needs_of_unconstructed_streams(const LinkEvidence& evidence) {
    const LinkModel& link = evidence.link;
    if (link.command.shared || !mixes_old_linker_and_new_objects(link))
        return {};
    const Need* initialiser = find_first(link.resolution().unresolved, [](const Need& need) {
        return need.name.text == k_streams_initialiser;
    });
    if (!initialiser)
        return {};
    std::vector<const Binary*> parts = link.own_objects();
    if (evidence.loading)
        append(parts, evidence.loading->files);
    const auto constructs_them = [&](const Binary* part) {
        if (part->image && part->soname() == k_cxx_runtime)
            return part->defines(initialiser->name);
        return names_symbol_like(*part, std::string(k_streams_constructor));
    };
    const auto uses_them = [](const Binary* user) {
        return names_symbol_like(*user, "_ZSt[345]?(w)c@(in|out|err|log)");
    };
    if (std::ranges::any_of(parts, constructs_them) || std::ranges::none_of(initialiser->users, uses_them))
        return {};
    return {initialiser};
}

// Those that compiled the objects come first.
Strings compilers_to_ask(const LinkModel& link, const Needs& needs) {
    Strings compilers;
    for (const Need* need : needs) {
        for (const Binary* user : need->users) {
            const Origin* origin = user->object ? link.origins.of(*user) : nullptr;
            if (origin && origin->compilation.dialect == Dialect::gcc)
                add_once(compilers, origin->compilation.compiler);
        }
    }
    for (const char* variable : {"CXX", "GXX"})
        if (const std::string named = link.system().variable(variable); !named.empty())
            add_once(compilers, find_real_program(named));
    for (const HostCompiler& compiler : survey_host_compilers(link.toolkit, "", link.system()))
        add_once(compilers, compiler.path);
    std::erase(compilers, "");
    return compilers;
}

const Binary* runtime_of(const std::string& compiler, const std::string& file, const LinkModel& link) {
    Process question{.command = {compiler, "-print-file-name=" + file},
                     .environment = environment_for(compiler)};
    question.environment.merge(environment_for_extra_steps());
    const std::string path(trim(link.system().capture(question).out));
    if (!path.starts_with('/'))
        return nullptr;
    return link.search.in({link.system().real_path(folder_of(path))}).find_file(file);
}

// A library of the link that a run path to this folder would replace with another copy. The compiler's own
// libraries belong together.
const Binary* replaced_by_run_path(const std::string& folder, const LinkEvidence& evidence) {
    const LinkModel& link = evidence.link;
    for (const NamedLibrary& library : link.resolution().libraries) {
        const Binary& linked = *library.file;
        if (!linked.image || library.dropped || matches_any(machine_tables().gcc_libraries, linked.soname()))
            continue;
        const Binary* other = link.search.in({folder}).find_file(linked.soname());
        if (other && other->contents.bytes != linked.contents.bytes)
            return other;
    }
    return nullptr;
}

} // namespace

Findings link_newer_cxx_runtime(const LinkEvidence& evidence) {
    const LinkModel& link = evidence.link;
    const LinkItem* named = find_first(link.command.items, [](const LinkItem& item) {
        return item.kind == Option::library && item.name == "stdc++";
    });
    if (!named || is_in(Topic::cxx_runtime, evidence.repairs, &Finding::topic))
        return {};
    Needs candidates = filtered(evidence.needs, may_belong_to_cxx_runtime);
    if (evidence.linked())
        candidates = needs_of_unconstructed_streams(evidence);
    if (candidates.empty() || link.is_cross_build())
        return {};

    const std::string file = named->state.static_only ? "libstdc++.a" : "libstdc++.so";
    const Binary* best = nullptr;
    Needs best_needs;
    for (const std::string& compiler : compilers_to_ask(link, candidates)) {
        const Binary* runtime = runtime_of(compiler, file, link);
        if (!runtime)
            continue;
        const Needs provided = filtered(
            candidates, [&](const Need* need) { return link.search.provides(*runtime, need->name); });
        if (provided.size() > best_needs.size()) {
            best = runtime;
            best_needs = provided;
        }
    }
    if (!best && evidence.linked())
        return {{Verdict::warning,
                 Topic::run_path,
                 fmt::format("{} will crash at its first use of a standard stream, such as std::cout",
                             link.call.output),
                 {fmt::format("{} is from gcc 13 or later, and this libstdc++ is older",
                              name_of(link, *candidates[0]->users.at(0))),
                  "link with the g++ that compiled it"}}};
    if (!best)
        return {};
    Strings reasons = who_needs(link, best_needs);
    reasons.emplace_back("the linking g++ has an older libstdc++, which lacks that");
    return {{.verdict = Verdict::repair,
             .topic = Topic::cxx_runtime,
             .reasons = reasons,
             .plan = {Phase::link, {AddLibraries{{best->path}}}},
             .symbols = symbols_of(best_needs)}};
}

Findings load_newer_cxx_runtime(const LinkEvidence& evidence) {
    const LinkModel& link = evidence.link;
    if (!evidence.loading || link.command.shared)
        return {};
    const MissingVersion* missing =
        find_first(evidence.loading->missing_versions,
                   [](const MissingVersion& one) { return one.library->soname() == k_cxx_runtime; });
    if (!missing)
        return {};
    const NamedLibrary* linked = find_first(link.resolution().libraries, [](const NamedLibrary& library) {
        return library.file->image && library.file->soname() == k_cxx_runtime;
    });
    System& system = link.system();
    if (!linked || system.same_file(linked->file->path, missing->library->path))
        return {};
    const std::string folder = folder_of(system.real_path(linked->file->path));
    if (!system.is_file(in_folder(folder, k_cxx_runtime)))
        return {};
    const std::string problem = fmt::format("the loader would take {}, which lacks version {}",
                                            missing->library->path, missing->version);
    // If the program links only through repairs, the link loop makes a refusal of a warning on `run-path`.
    if (system.is_among(folder, output_run_path(link)))
        return {
            {Verdict::warning,
             Topic::run_path,
             problem,
             {fmt::format("LD_LIBRARY_PATH or an earlier run path names its folder ahead of {}", folder)}}};
    if (const Binary* other = replaced_by_run_path(folder, evidence))
        return {{Verdict::warning,
                 Topic::run_path,
                 problem,
                 {fmt::format("a run path to the newer one would also load {}", other->path),
                  "link with the newer g++ and -static-libstdc++"}}};
    return {{.verdict = Verdict::repair,
             .topic = Topic::cxx_runtime,
             .reasons = {problem},
             .plan = {Phase::link, {AddOptions{{"-rpath=" + folder}, Tool::linker}}}}};
}

} // namespace cudacc
