#include "wrap/cmake/configure.h"

#include "preload/contract.h"
#include "util/error.h"
#include "wrap/cmake/errors.h"
#include "wrap/cmake/policies.h"
#include "wrap/recording.h"

namespace cudacc {
namespace {

void note_causes(const CMakeRun& run, const Strings& argv, const Settings& settings) {
    const std::string log = variable(k_wrap_log_variable);
    if (log.empty())
        return;
    const CMakeCache cache(System::real(), build_folder_of(argv, run.out));
    try {
        for (const Finding& cause : explain_cmake_errors(run.flat_errors(), cache, settings))
            append_note(log, cause);
    } catch (const Error&) {
        // CMake's own message and status stand.
    }
}

} // namespace

Status run_wrapped_cmake(const std::string& program, const Strings& argv) {
    Process process{.command = argv, .on_signal = OnSignal::forward, .own_name = argv[0]};
    process.command[0] = program;
    const Settings settings = load_settings({});
    const Permissions may = Permissions::of(settings, Probe::none);
    if (may.scope == Permissions::Scope::nothing)
        replace_this_process(process);

    MachineRepairs machine(settings);
    CMakeRun run = machine.configure(process, Show::until_error);
    Findings findings = raise_refused_policies(run, process, settings, machine);
    append(findings, machine.findings());
    run.show_held();
    if (run.has_failed())
        note_causes(run, argv, settings);
    if (findings.empty())
        return run.status;
    const Outcome outcome{run.status, findings};
    const Invocation typed{program};
    announce(outcome, typed, settings, record_for_wrap(outcome, typed, may));
    return run.status;
}

} // namespace cudacc
