// `cudacc run` changes no file. It supplies what the targets lack through LD_PRELOAD and LD_LIBRARY_PATH, and
// runs the command once. If the loader still complains, it explains why.
#include "doctor/doctor.h"
#include "doctor/post_mortem.h"
#include "doctor/subjects.h"
#include "util/console.h"
#include "util/files.h"
#include "util/preloading.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

constexpr size_t k_tail_kept = 16384;

void say_supplying(const Remedy& remedy, const Subject& subject) {
    std::string line = fmt::format("supplying {} for {}", remedy.library->soname(), file_name(subject.name));
    if (!remedy.symbols.empty())
        line += ", which needs " + some_of(remedy.symbols);
    say(line);
}

LoaderSettings supply(const Subjects& subjects, Diagnostician& diagnostician) {
    LoaderSettings supplied;
    std::vector<const Binary*> told;
    for (const Subject& subject : subjects.all()) {
        if (const std::string reason = why_not_loadable(*subject.file); !reason.empty())
            throw Error(fmt::format("cannot use {}: {}", subject.name, reason));
        const Diagnosis diagnosis = diagnostician.examine(*subject.file, subject.context);
        // A library that would not load itself would keep the whole command from starting.
        if (!subject.is_required && !diagnosis.absent_libraries.empty())
            continue;
        for (const Remedy& remedy : diagnosis.remedies) {
            if (!is_in(remedy.library, told))
                say_supplying(remedy, subject);
            told.push_back(remedy.library);
        }
        const LoaderSettings more = diagnosis.environment();
        append(supplied.preload, more.preload);
        append(supplied.library_path, more.library_path);
    }
    return supplied;
}

EnvironmentChanges environment_with(const LoaderSettings& supplied, const Scratch& scratch) {
    EnvironmentChanges environment;
    if (!supplied.preload.empty())
        environment = {{"LD_PRELOAD", preload_list(supplied.preload, scratch.path())},
                       {"ASAN_OPTIONS", asan_options_for_preloading()}};
    if (!supplied.library_path.empty()) {
        Strings folders;
        if (const std::string own = variable("LD_LIBRARY_PATH"); !own.empty())
            folders.push_back(own);
        append(folders, supplied.library_path);
        environment["LD_LIBRARY_PATH"] = join(folders, ":");
    }
    return environment;
}

void say_that_nothing_is_supplied(const Targets& targets, const std::string& program) {
    if (targets.empty()) {
        const char* option = "--for FILE";
        if (is_python(program))
            option = "--python MODULE";
        say(fmt::format("nothing to supply for {} itself; name what it will load with {}", file_name(program),
                        option));
        return;
    }
    Strings names = targets.files;
    append(names, targets.modules);
    say("nothing to supply for " + some_of(names));
}

// A fault of ours here must not replace the command's own status.
void explain_failed_run(const FailedRun& run, const std::string& errors, Diagnostician& diagnostician,
                        Contexts& contexts) {
    try {
        const std::optional<LoaderComplaint> complaint = LoaderComplaint::find_in(errors);
        if (!complaint)
            return;
        for (const std::string& line : explain_complaint(*complaint, run, diagnostician, contexts))
            say(line);
    } catch (const Error& error) {
        say(fmt::format("cannot tell why it failed to load a library: {}", error.what()));
    }
}

} // namespace

Status run_preloaded(const Targets& targets, const Strings& command, const Settings& settings) {
    const std::string program = find_program(command[0]);
    Diagnostician diagnostician(Toolkit::around(find_nvcc(settings.nvcc)));
    std::string python;
    if (is_python(program))
        python = program;
    Contexts contexts(diagnostician.binaries(), LoaderSettings::of_environment(), python);
    Subjects subjects(diagnostician.binaries(), contexts);
    for (const std::string& file : targets.files)
        subjects.add(file);
    for (const std::string& name : targets.modules)
        subjects.add_module(name);
    if (targets.empty() && diagnostician.binaries().open(program).image)
        subjects.add(program);
    const LoaderSettings supplied = supply(subjects, diagnostician);
    if (supplied.preload.empty() && supplied.library_path.empty() && !program.empty())
        say_that_nothing_is_supplied(targets, program);

    const Scratch scratch;
    std::string errors;
    Process process{.command = command,
                    .environment = environment_with(supplied, scratch),
                    .on_signal = OnSignal::forward};
    process.on_stderr = [&](std::string_view text) {
        print_error(text);
        errors += text;
        errors.erase(0, errors.size() - std::min(errors.size(), k_tail_kept));
    };
    const int64_t started_at = current_time();
    const Status status = run(process);
    if (!status.ok())
        explain_failed_run({command, started_at}, errors, diagnostician, contexts);
    return status;
}

} // namespace cudacc
