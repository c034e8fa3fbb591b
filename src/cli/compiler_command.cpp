#include "cli/compiler_command.h"

#include "cli/subcommands.h"
#include "driver/callers.h"
#include "driver/compile_loop.h"
#include "driver/unknown_compilers.h"
#include "preload/contract.h"
#include "toolchain/host_compiler.h"
#include "toolchain/programs.h"
#include "util/console.h"
#include "util/error.h"
#include "util/files.h"
#include "util/log.h"
#include "util/quoting.h"
#include "wrap/recording.h"
#include "wrap/steps/optional_steps.h"
#include "wrap/toolkit_queries.h"

namespace cudacc {
namespace {

// In a dry run under make, the earlier commands have made no objects.
bool awaits_objects(const CommandLine& command) {
    return command.links() && !variable("MAKELEVEL").empty() &&
           !std::ranges::all_of(command.values(Option::input), exists);
}

// Go tries its compilers in many ways, and its cache would serve a repaired object to builds without cudacc.
// So only its links of objects are repaired.
bool is_compile_for_go(const CommandLine& command) {
    if (variable("TOOLEXEC_IMPORTPATH").empty() && variable("TERM") != "dumb")
        return false;
    const std::vector<Ancestor> parents = ancestors(1);
    return !parents.empty() && is_one_of(parents[0].program, "go", "cgo", "link") &&
           !command.sources().empty();
}

// `nvcc -ccbin g++-4.8 gpu.cu || g++ cpu.cpp` works without that compiler.
bool tries_absent_host_compiler(const Call& call) {
    if (call.command().dialect != Dialect::nvcc || call.probe != Probe::none ||
        call.invocation.own_name.empty())
        return false;
    const std::string named = host_compiler_in(call.command());
    return !named.empty() && !exists(named) && find_program(named).empty() &&
           need_of_this_step() == StepNeed::optional;
}

Permissions permissions_for(const Call& call) {
    // In a nested call, the cudacc that started this step repairs the whole command.
    if (is_nested_call() || is_compile_for_go(call.command()) || tries_absent_host_compiler(call))
        return {Permissions::Scope::nothing};
    return Permissions::of(call.settings, call.probe);
}

// Only wrap sends us a compiler that does not exist.
Error no_such_compiler(const Call& call) {
    return Error(call.invocation.program + ": No such file or directory");
}

// A dry run that has nothing to try: a probe, or a link whose objects an earlier dry run did not make.
Status print_as_typed(const Call& call, const Permissions& may) {
    print(shell_command(call.invocation.typed()) + "\n");
    if (may.scope != Permissions::Scope::nothing)
        say("this link is printed as it stands, because its objects do not exist yet");
    return {};
}

Status run_and_repair(const Call& call, const Permissions& may) {
    // A build system's test of the compiler gets its repairs in silence.
    const bool is_silent = may.scope == Permissions::Scope::toolchain;
    if (!is_silent)
        std::ranges::for_each(call.settings.warnings, say);
    const Outcome outcome = run_compile_loop(call, may, System::real());
    const Summary summary = record_for_wrap(outcome, call.invocation, may);
    if (is_silent)
        return outcome.status;
    announce(outcome, call.invocation, call.settings, summary);
    if (!outcome.compiler_exists)
        throw no_such_compiler(call);
    return outcome.status;
}

Status drive(const Call& call) {
    const Permissions may = permissions_for(call);
    const bool repairs_nothing = may.scope == Permissions::Scope::nothing;
    if (!may.write_outputs && (repairs_nothing || awaits_objects(call.command())))
        return print_as_typed(call, may);
    // Only a real build may get another compiler in its place.
    if (may.scope != Permissions::Scope::everything && !is_program(call.invocation.program))
        throw no_such_compiler(call);
    if (call.probe == Probe::query)
        note_torchs_version_check(call);
    if (const std::optional<Status> status = answer_cmake_for_wheels(call))
        return *status;
    if (repairs_nothing)
        replace_this_process(call.invocation.process(call.command().words()));
    return run_and_repair(call, may);
}

std::string take_first(Strings& words) {
    std::string first = words.front();
    words.erase(words.begin());
    return first;
}

// An input file could have such a name too, but would be no program.
bool names_compiler(const std::string& word) {
    return !word.starts_with('-') && is_compiler_name(word.c_str()) &&
           (!find_program(word).empty() || !exists(word));
}

Request read_request(std::string name, Strings arguments) {
    Request request;
    while (name == "cudacc" && !arguments.empty() &&
           (is_our_name(arguments[0]) || is_cache_or_distributor_name(arguments[0].c_str()))) {
        const std::string word = take_first(arguments);
        if (is_our_name(word))
            name = file_name(word);
        else
            request.caches.push_back(word);
    }
    if (is_compiler_name(name.c_str()))
        request.compiler = name;
    else if (name == "cudacc" && !arguments.empty() && names_compiler(arguments[0]))
        request.compiler = take_first(arguments);
    if (!request.compiler.empty())
        request.role = Role::launcher;
    else if (name == "cudacc-cc")
        request.role = Role::c;
    else if (name == "cudacc-c++")
        request.role = Role::cxx;
    request.arguments = std::move(arguments);
    return request;
}

Status compile(const Request& request, const Overrides& options) {
    Settings settings = load_settings(options);
    start_log(settings.log);
    const Call call = Call::from(request, std::move(settings));
    if (is_logging()) {
        std::string line = fmt::format("cudacc {} in {}", CUDACC_VERSION, shell_word(working_folder()));
        if (call.probe != Probe::none)
            line += ", for a query or a build system's check, whose answer must stay true";
        log_line(line);
    }
    return drive(call);
}

// The compiler answers as it would have, and the hint comes last, where it is seen.
Status compile_and_hint(const Request& request, const Overrides& options, const std::string& hint) {
    Status status{k_bad_input};
    try {
        const Call call = Call::from(request, load_settings(options));
        status = run(call.invocation.process(call.command().words()));
    } catch (const Error& error) {
        say(error.what());
    }
    say(hint);
    return status;
}

// ccache leaves its prefix out of an object's key. It would serve a repaired object for the broken command,
// also to builds without cudacc.
Status compile_as_prefix_of_ccache(const Request& request, const Overrides& options) {
    const Call call = Call::from(request, load_settings(options));
    const Status status = run(call.invocation.process(call.command().words()));
    if (status.code != 0 && call.probe == Probe::none && call.settings.mode != Mode::off)
        say("no compile is repaired under CCACHE_PREFIX, as ccache would keep the result for builds without "
            "cudacc: write 'cudacc ccache COMPILER', or use 'cudacc wrap'");
    return status;
}

} // namespace

Status run_compiler_command(const std::string& name, Strings arguments) {
    const Overrides options = take_own_options(arguments);
    const Request request = read_request(name, std::move(arguments));
    if (name == "cudacc" && request.role == Role::launcher && !is_nested_call() && is_prefix_of_ccache())
        return compile_as_prefix_of_ccache(request, options);
    if (request.role == Role::nvcc) {
        const std::string hint = hint_for(request.arguments);
        if (!hint.empty())
            return compile_and_hint(request, options, hint);
    }
    return compile(request, options);
}

Status run_wrapped_compiler(const std::string& compiler, const std::string& own_name,
                            const Strings& arguments) {
    return compile(
        {.role = Role::launcher, .arguments = arguments, .compiler = compiler, .own_name = own_name}, {});
}

Status run_wrapped_cache(const std::string& program, const Strings& arguments) {
    Strings words{program};
    if (!is_cache_name(program.c_str()))
        words = {link_target(program), file_name(program)};
    append(words, arguments);
    const std::string& compiler = words.at(1);
    if (is_our_name(compiler)) {
        const Overrides options = take_own_options(words);
        return compile(read_request("cudacc", words), options);
    }
    if (is_wrapped_by_name(compiler.c_str()) && !find_program(compiler).empty())
        return compile(read_request("cudacc", words), {});
    return run_cache_without_repairs({words[0]}, {words.begin() + 1, words.end()});
}

} // namespace cudacc
