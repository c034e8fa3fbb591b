#include "wrap/wrap.h"

#include "binary/file.h"
#include "driver/handover.h"
#include "journal/build_journal.h"
#include "preload/contract.h"
#include "report/report.h"
#include "settings/installation.h"
#include "util/console.h"
#include "util/error.h"
#include "util/files.h"
#include "util/preloading.h"
#include "wrap/failures/make_errors.h"
#include "wrap/failures/missing_nvcc.h"
#include "wrap/failures/moved_root.h"
#include "wrap/failures/torch_failures.h"
#include "wrap/failures/torch_gpus.h"
#include "wrap/made_folders.h"
#include "wrap/patch/sources/dead_includes.h"
#include "wrap/patch/sources/shared_edits.h"
#include "wrap/patch_file.h"
#include "wrap/recording.h"

namespace cudacc {
namespace {

// With --check, the status of a build that succeeded only through a repair.
constexpr int k_needed_repair = 3;

// The files in which the build's processes leave their records.
std::string call_log_in(const Scratch& scratch) {
    return scratch.file("calls");
}

std::string make_error_log_in(const Scratch& scratch) {
    return scratch.file("make-errors");
}

// The preloaded library sees only what the command starts, so a compiler, a cache or CMake needs a program in
// front. So does a 32-bit program, which must start without the library.
bool needs_program_in_front(const std::string& name) {
    const std::string program = find_program(name);
    const bool is_32_bit = !Machine::of(System::real().read_or_empty(program).bytes).is_64_bit;
    const bool is_cmake = file_name(name) == "cmake" && !program.empty();
    return is_wrapped_by_name(name.c_str()) || is_cmake || is_cache_name(link_target(program).c_str()) ||
           is_32_bit;
}

Process wrapped_process(const Strings& command, const Overrides& overrides, const Scratch& scratch) {
    EnvironmentChanges environment{
        {"LD_PRELOAD", preload_list({installed_file("libcudacc-wrap.so")}, scratch.path())},
        {"ASAN_OPTIONS", asan_options_for_preloading()},
        {k_wrap_variable, own_program()},
        {k_wrap_log_variable, call_log_in(scratch)},
        {k_make_errors_variable, make_error_log_in(scratch)},
        {k_decoys_variable, scratch.file("decoys")}};
    for (const auto& [name, value] : overrides)
        environment[variable_for_override(name)] = value;
    // The build changes folders, and each of these is to be one file.
    for (const char* name : {"report", "log"}) {
        const std::string setting = variable_for_override(name);
        std::string path = variable(setting.c_str());
        if (overrides.contains(name))
            path = overrides.at(name);
        if (!path.empty())
            environment[setting] = tidy_path(path);
    }

    Strings words;
    if (needs_program_in_front(command[0]))
        words = {"env"};
    append(words, command);
    return {.command = words, .environment = environment, .on_signal = OnSignal::forward};
}

Status run_build(const Process& build, const Settings& settings, const Scratch& scratch) {
    const Status status = run(build);
    if (status.ok() || status.signal != 0)
        return status;
    const std::string log = call_log_in(scratch);
    const std::string make_errors = read_file(make_error_log_in(scratch)).value_or("");
    std::optional<SecondRun> second = with_moved_root(build, make_errors, System::real());
    if (!second)
        second = with_torch_gpus(build, read_python_failures(log), settings);
    if (!second)
        return status;
    return run_again(*second, status, log, settings);
}

// Why the build failed, where no compile or link shows it.
Findings notes_on_build(const Strings& command, Result result, const RecordedCalls& calls,
                        const Settings& settings, const Scratch& scratch) {
    if (settings.mode == Mode::off)
        return {};
    Findings notes =
        explain_make_errors(read_file(make_error_log_in(scratch)).value_or(""), result, settings);
    if (result == Result::succeeded)
        return notes;
    const std::string log = call_log_in(scratch);
    append(notes, read_notes(log));
    append(notes, explain_python_failures(read_python_failures(log), command));
    append(notes, explain_missing_nvcc(log, calls, settings));
    return notes;
}

Checks checks_for(const WrapOptions& options) {
    if (!options.patch)
        return Checks::none;
    return options.replay ? Checks::replays : Checks::dry_runs;
}

} // namespace

Status wrap(const Strings& command, const WrapOptions& options, const Overrides& overrides) {
    // Bad input stops the build before it starts.
    const Settings settings = load_settings(overrides);
    if (overrides.contains("dry-run"))
        throw Error("a whole build cannot be a dry run, as its links need its objects; wrap's summary lists "
                    "the fixed commands");
    if (options.patch)
        require_place_for_patch(*options.patch);
    const Scratch scratch;
    Project project(System::real(), working_folder(), current_time());
    start_records(call_log_in(scratch));
    if (options.patch)
        keep_journal_for_build(settings, call_log_in(scratch));
    const Status status = run_build(wrapped_process(command, overrides, scratch), settings, scratch);
    const bool is_whole = are_records_whole(call_log_in(scratch));

    RecordedCalls calls = read_calls(call_log_in(scratch));
    // A command that failed in a build that succeeded was a probe that we did not recognise.
    if (status.ok())
        std::erase_if(calls, [](const RecordedCall& call) { return !call.succeeded && !call.is_proposal; });
    const EarlierFolders earlier = options.patch ? EarlierFolders::repaired : EarlierFolders::ignored;
    remember_made_folders(calls, settings, earlier, System::real());
    write_made_folders_into_build_files(calls, System::real());
    hand_calls_to_outer_wrap(calls, is_whole);
    if (options.patch) {
        drop_dead_includes(calls, project);
        prefer_flags_to_shared_edits(calls, project);
    }
    WrappedBuild build{project, calls, place_repairs(project, calls, command, settings, checks_for(options)),
                       status.result()};
    build.notes = notes_on_build(command, status.result(), calls, settings, scratch);
    const Purpose purpose = options.patch ? Purpose::patch : Purpose::advice;
    summarise(build, settings, purpose, options.listed);
    // The summary shows the notes only if the build failed.
    if (status.ok() && !settings.quiet)
        for (const Finding& note : build.notes)
            print_error(as_text({note}));
    if (!is_whole && (options.patch || options.check)) {
        const std::string loss =
            fmt::format("cannot tell what this build needed, as its records in {} are lost: "
                        "set TMPDIR to a folder that has room, and that the build leaves alone",
                        scratch.path());
        if (status.ok())
            throw Error(loss);
        say(loss);
        return status;
    }
    if ((options.patch || options.check) && settings.mode != Mode::off)
        std::ranges::for_each(build.gaps(), say);
    if (options.patch)
        write_patch(*options.patch, build);
    if (!options.check || !status.ok() ||
        std::ranges::all_of(build.placements, &RecordedCall::is_proposal, &Placement::call))
        return status;
    say("the build succeeded only through a repair");
    return {k_needed_repair};
}

} // namespace cudacc
