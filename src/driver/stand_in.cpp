#include "driver/stand_in.h"

#include "command/translation.h"
#include "config/installation.h"
#include "driver/record.h"
#include "toolchain/host_compiler.h"
#include "toolchain/programs.h"
#include "util/files.h"

namespace cudacc {
namespace {

// clang does not tell the linker where it would have looked.
LinkerSearch linker_search(const std::string& compiler, const CommandLine& host_command) {
    LinkerSearch search;
    const std::string name = file_name(compiler);
    search.target = host_command.has(Option::target)
                        ? host_command.value(Option::target)
                        : name.substr(0, std::min(name.rfind("-g"), name.rfind("-c")));
    if (is_clang(compiler)) {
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

CallFacts facts_of(const Call& call, const CommandLine& command, const CommandLine& host_command,
                   const CommandLine& linker_command) {
    const bool is_nvcc = command.dialect == Dialect::nvcc;
    CallFacts facts{call.settings, command.dialect, call.compiler, is_nvcc ? call.compiler : ""};
    facts.host_compiler =
        is_nvcc ? host_compiler_in(command) : preferred_host_compiler(call.settings.host_compiler);
    facts.sources = command.sources();
    facts.include_folders = command.values(Option::include_folder);
    facts.library_path = folder_list(variable("LD_LIBRARY_PATH"));
    facts.declines_runtime = command.value(Option::cudart) == "none";
    for (const CommandLine* part : {&command, &linker_command}) {
        append(facts.library_folders, part->values(Option::library_folder));
        append(facts.other_inputs, part->values(Option::input));
    }
    std::erase_if(facts.other_inputs, [&](const std::string& input) { return is_in(input, facts.sources); });
    facts.linker = linker_search(is_nvcc ? facts.host_compiler : call.compiler, host_command);
    return facts;
}

// After --, clang takes every word for a file; a bare -Wl,-rpath would take the marker for its value.
bool can_mark_end(const CommandLine& command, const CommandLine& linker_command) {
    return command.dialect != Dialect::nvcc && !command.has(Option::end_of_options) &&
           !linker_command.is_cut_short();
}

} // namespace

void insert_stand_in(const Call& call, const std::string& output, const Scratch& scratch,
                     CommandLine& command, EnvironmentChanges& environment) {
    const Dialect dialect = command.dialect;
    const CommandLine host_command =
        dialect == Dialect::nvcc ? CommandLine::parse(Dialect::gcc, command.host_words()) : command;
    const CommandLine linker_command = CommandLine::parse(Dialect::ld, command.linker_words());
    CallFacts facts = facts_of(call, command, host_command, linker_command);
    facts.scratch = scratch.path();
    facts.output = output;
    write_facts(facts);
    for (const std::string& name : linker_names(host_command.value(Option::linker_choice)))
        if (!exists(scratch.file(name)))
            make_link(own_program(), scratch.file(name));
    environment[k_call_variable] = scratch.path();

    // An option of ours would end up in the output of a clang that records its command.
    if (host_command.has(Option::records_switches) &&
        is_clang(dialect == Dialect::nvcc ? facts.host_compiler : call.compiler)) {
        environment["COMPILER_PATH"] =
            join(split(cat(scratch.path(), ":", variable("COMPILER_PATH")), ":"), ":");
        return;
    }
    command.insert(0, for_host_compiler(dialect, {cat("-B", scratch.path(), "/")}));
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
