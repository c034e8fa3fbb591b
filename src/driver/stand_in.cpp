#include "driver/stand_in.h"

#include "command/translation.h"
#include "driver/handover.h"
#include "loader/system_loader.h"
#include "repair/age/program_age.h"
#include "settings/installation.h"
#include "toolchain/host_compiler.h"
#include "toolchain/programs.h"
#include "util/files.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// From --target, or from a name such as aarch64-linux-gnu-g++-12. "" for this machine.
std::string target_of_compiler(const std::string& compiler, const CommandLine& host_command) {
    if (host_command.has(Option::target))
        return host_command.value(Option::target);
    const std::string name = file_name(compiler);
    if (!contains(name, "-"))
        return "";
    const Regex prefixed("^(.*)-(gcc|g\\+\\+|cc|c\\+\\+|clang|clang\\+\\+|gfortran)[-0-9.]*$");
    if (const std::optional<Strings> parts = prefixed.search(name))
        return (*parts)[1];
    return "";
}

// clang does not tell the linker where it would have looked.
LinkerSearch linker_search(const std::string& compiler, const CommandLine& host_command) {
    LinkerSearch search;
    search.target = target_of_compiler(compiler, host_command);
    if (is_clang(compiler)) {
        // For another target, clang also looks in the cross gcc that it has found, so it has to be asked.
        if (!search.target.empty()) {
            search.compiler_to_ask = {compiler};
            for (const Argument& argument : host_command.arguments)
                if (is_one_of(argument.option, Option::target, Option::sysroot, Option::program_prefix) ||
                    argument.words[0].starts_with("--gcc-"))
                    append(search.compiler_to_ask, argument.words);
        }
        search.folders = host_command.values(Option::program_prefix);
        append(search.folders,
               {folder_of(find_program(compiler)), folder_of(real_path(find_program(compiler)))});
    }
    for (const Argument& argument : host_command.arguments)
        if (argument.option == Option::linker_choice &&
            (argument.words[0].starts_with("--") || argument.value.starts_with('/')))
            search.chosen = argument.value;
    return search;
}

OwnCompilations compilations_of(const std::vector<Job>& jobs, const CommandLine& linker_command) {
    OwnCompilations own;
    for (const Job& job : jobs) {
        append(own.all, Compilation::all_of(job.invocation));
        if (job.object)
            own.sources_by_object[*job.object] = own.all.back().source;
    }
    own.prebuilt = jobs.back().invocation.command.values(Option::input);
    append(own.prebuilt, linker_command.values(Option::input));
    std::erase_if(own.prebuilt, [&](const std::string& input) {
        return own.sources_by_object.contains(input) || is_in(input, own.all, &Compilation::source);
    });
    return own;
}

const std::string& linking_compiler(const CallFacts& facts) {
    if (facts.dialect == Dialect::nvcc)
        return facts.host_compiler;
    return facts.compiler;
}

CallFacts facts_of(const Settings& settings, const std::vector<Job>& jobs, const CommandLine& host_command,
                   const CommandLine& linker_command) {
    const std::string& compiler = jobs.back().invocation.program;
    const CommandLine& command = jobs.back().invocation.command;
    const bool is_nvcc = command.dialect == Dialect::nvcc;
    CallFacts facts{settings, command.dialect, compiler, ""};
    if (is_nvcc) {
        facts.nvcc = compiler;
        facts.host_compiler = host_compiler_in(command);
    } else {
        facts.host_compiler = preferred_host_compiler(settings.host_compiler);
    }
    facts.output = command.output();
    facts.inputs = compilations_of(jobs, linker_command);
    facts.include_folders = jobs.front().invocation.command.values(Option::include_folder);
    constexpr std::string_view cuda_path = "--cuda-path=";
    for (const Argument& argument : command.arguments)
        if (argument.words[0].starts_with(cuda_path))
            facts.include_folders.push_back(argument.words[0].substr(cuda_path.size()) + "/include");
    facts.library_path = library_path_of_environment();
    facts.declines_runtime = command.value(Option::cudart) == "none";
    facts.asks_for_pie =
        host_command.has_flag({"-pie", "-static-pie"}) || linker_command.has_flag({"-pie", "--pie"});
    facts.runs_program = command.has(Option::run) && !settings.dry_run;
    facts.library_folders = command.values(Option::library_folder);
    append(facts.library_folders, linker_command.values(Option::library_folder));
    facts.linker = linker_search(linking_compiler(facts), host_command);
    return facts;
}

// After --, clang takes every word for a file; a bare -Wl,-rpath would take the marker for its value.
bool can_mark_end(const CommandLine& command, const CommandLine& linker_command) {
    return command.dialect != Dialect::nvcc && !command.has(Option::end_of_options) &&
           !linker_command.is_cut_short();
}

} // namespace

void insert_stand_in(const Settings& settings, const std::vector<Job>& jobs, const Findings& repairs,
                     const Scratch& scratch, CommandLine& command, EnvironmentChanges& environment) {
    const Dialect dialect = command.dialect;
    CommandLine host_command = command;
    if (dialect == Dialect::nvcc)
        host_command = CommandLine::parse(Dialect::gcc, command.host_words());
    const CommandLine linker_command = CommandLine::parse(Dialect::ld, command.linker_words());
    CallFacts facts = facts_of(settings, jobs, host_command, linker_command);
    facts.scratch = scratch.path();
    for (const Compilation& compilation : facts.inputs.all)
        facts.inputs.repairs_by_source[compilation.source] = history_of(compilation.source, repairs);
    note_age_of_command(repairs, facts.scratch, System::real());

    write_facts(facts);
    for (const std::string& name : linker_names(host_command.value(Option::linker_choice)))
        if (!exists(scratch.file(name)))
            make_link(own_program(), scratch.file(name));
    environment[k_call_variable] = scratch.path();

    // An option of ours would end up in the output of a clang that records its command.
    if (host_command.has(Option::records_switches) && is_clang(linking_compiler(facts))) {
        environment["COMPILER_PATH"] =
            join(split(fmt::format("{}:{}", scratch.path(), variable("COMPILER_PATH")), ":"), ":");
        return;
    }
    command.insert(0, for_host_compiler(dialect, {fmt::format("-B{}/", scratch.path())}));
    if (can_mark_end(command, linker_command))
        command.add(for_linker(dialect, {"-L" + scratch.file("end")}));
    // If there is no such linker, clang must say so.
    if (const std::string chosen = find_program(facts.linker.chosen); !chosen.empty()) {
        // clang chooses some options by the linker's name.
        const std::string name = kind_of_linker(chosen) == LinkerKind::lld ? "ld.lld" : "ld";
        command.add(for_host_compiler(dialect, {"--ld-path=" + scratch.file(name)}));
    }
}

} // namespace cudacc
