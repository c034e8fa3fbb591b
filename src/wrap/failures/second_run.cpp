#include "wrap/failures/second_run.h"

#include "driver/permissions.h"
#include "preload/contract.h"
#include "report/announce.h"
#include "util/console.h"
#include "util/error.h"
#include "util/files.h"
#include "wrap/failures/torch_failures.h"
#include "wrap/record.h"

namespace cudacc {

Status run_again(const SecondRun& second, Status first, const std::string& log, const Settings& settings) {
    const Permissions may = Permissions::of(settings, Probe::none);
    if (may.scope == Permissions::Scope::nothing)
        return first;
    const Findings findings = may.admit({second.finding}, {}, Result::failed);
    const std::string& program = second.build.command[0];

    Status status = first;
    if (may.apply && findings[0].is_repair()) {
        if (!settings.quiet)
            say(second.notice);
        forget_python_failures(log);
        remove_file(second.build.environment.at(k_make_errors_variable).value_or(""));
        status = run(second.build);
    }
    try {
        append_call(log, {.folder = working_folder(),
                          .program = program,
                          .succeeded = status.ok(),
                          .is_proposal = !may.apply,
                          .findings = findings});
    } catch (const Error& error) {
        say(error.what());
    }
    // The summary tells of it, so this only writes the report.
    Settings silent = settings;
    silent.quiet = true;
    if (findings[0].is_repair())
        announce({status, findings}, {program}, silent, Summary::follows);
    return status;
}

} // namespace cudacc
