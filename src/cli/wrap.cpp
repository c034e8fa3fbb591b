#include "cli/preloading.h"
#include "cli/subcommands.h"
#include "config/installation.h"
#include "driver/summary.h"
#include "preload/contract.h"
#include "util/error.h"
#include "util/files.h"

namespace cudacc {

Status wrap(const Words& command, bool list_all_commands, const Overrides& options) {
    if (options.contains("dry-run"))
        throw Error("a whole build cannot be a dry run, as its links need its objects; wrap's summary lists "
                    "the fixed commands");
    const Scratch scratch;
    const std::string log = scratch.file("log");
    EnvironmentChanges environment{
        {"LD_PRELOAD", preload_list({installed_file("libcudacc-wrap.so")}, scratch)},
        {"ASAN_OPTIONS", asan_options_for_preloading()},
        {k_wrap_variable, own_program()},
        {k_wrap_log_variable, log}};
    for (const auto& [name, value] : options)
        environment[variable_for_override(name)] = value;
    // The build changes folders, and the report is to be one file.
    if (const std::string report =
            options.contains("report") ? options.at("report") : variable("CUDACC_REPORT");
        !report.empty())
        environment["CUDACC_REPORT"] = tidy_path(report);

    // The preloaded library sees only what the command starts, so a compiler needs a program in front.
    Words words = is_compiler_name(command[0].c_str()) ? Words{"env"} : Words{};
    append(words, command);
    const Status status = run({.command = words, .environment = environment, .on_signal = OnSignal::forward});
    summarise(read_report(log), list_all_commands ? Commands::all : Commands::first_few);
    return status;
}

} // namespace cudacc
