#include "wrap/steps/absent_compilers.h"

#include "driver/probes.h"
#include "preload/contract.h"
#include "repair/toolchain/absent_compiler.h"
#include "settings/installation.h"
#include "toolchain/invocation.h"
#include "toolchain/programs.h"
#include "util/console.h"
#include "util/error.h"
#include "util/files.h"
#include "wrap/callers.h"
#include "wrap/steps/optional_steps.h"

#include <cstdio>

namespace cudacc {
namespace {

constexpr int k_command_not_found = 127;

// A decoy stays in the folder of a shell that has become another through `exec`.
void remove_decoys(const std::string& folder) {
    for (const std::string& name : list_folder(folder))
        std::remove(in_folder(folder, name).c_str());
}

bool is_probe_of(const std::string& compiler, const Strings& arguments) {
    const Dialect dialect = is_nvcc(compiler) ? Dialect::nvcc : Dialect::gcc;
    return classify_probe(CommandLine::parse(dialect, arguments), Surroundings::of_this_process()) !=
           Probe::none;
}

Strings compilers_that_get_decoys(const Strings& compilers) {
    const Settings settings = load_settings({});
    const std::optional<std::vector<Ancestor>> callers = callers_up_to_wrap();
    if (settings.mode == Mode::off || !callers || callers->empty())
        return {};
    const RunningScript script = script_of_first(*callers);
    Strings needed = filtered(compilers, [&](const std::string& name) {
        return !successor_of_compiler(name, settings, System::real()).empty() &&
               script_may_get_decoy(script, name);
    });
    if (needed.empty() || need_of_first(*callers) != StepNeed::needed)
        return {};
    return needed;
}

} // namespace

std::optional<Status> fail_as_absent_compiler(const std::string& named, const Strings& arguments) {
    const Settings settings = load_settings({});
    const std::string successor = successor_of_compiler(named, settings, System::real());
    if (settings.mode != Mode::off && !successor.empty() && !is_optional_step()) {
        if (!is_probe_of(named, arguments))
            return std::nullopt;
        // A query such as --version comes through a decoy. It is answered in silence: the compile that
        // follows
        // reports the repair.
        const bool is_query =
            std::ranges::all_of(arguments, [](const std::string& word) { return word[0] == '-'; });
        const Topic topic = is_nvcc(named) ? Topic::nvcc_path : Topic::compiler_path;
        if (is_query && settings.mode != Mode::explain && settings.allows(topic))
            replace_this_process(Invocation{successor}.process(arguments));
    }
    print_error(named + ": No such file or directory\n");
    return Status{k_command_not_found};
}

bool cache_needs_absent_compiler(const std::string& cache, const Strings& command) {
    if (command.empty() || !is_cache_name(cache.c_str()) || exists(command[0]) ||
        !find_program(command[0]).empty())
        return false;
    const Settings settings = load_settings({});
    const Strings arguments(command.begin() + 1, command.end());

    if (settings.mode == Mode::off || successor_of_compiler(command[0], settings, System::real()).empty() ||
        is_optional_step() || is_probe_of(command[0], arguments))
        return false;
    // The cache's own settings may lead it to that compiler.
    const Process question{.command = {cache, command[0], "--version"},
                           .environment = {{k_chain_variable, "1"}}};
    return !System::real().capture(question).status.ok();
}

Status place_decoys(const std::string& folder, const Strings& compilers) {
    try {
        const Strings needed = compilers_that_get_decoys(compilers);
        if (needed.empty() || !make_private_folder(folder))
            return {1};
        remove_decoys(folder);
        for (const std::string& name : needed)
            make_link(own_program(), in_folder(folder, name));
        return {};
    } catch (const Error&) {
        // The script runs as it would without wrap.
        return {1};
    }
}

} // namespace cudacc
