#include "wrap/recording.h"

#include "driver/handover.h"
#include "finding/lasting_names.h"
#include "preload/contract.h"
#include "util/console.h"
#include "util/error.h"
#include "util/files.h"
#include "util/secrets.h"
#include "wrap/callers.h"

namespace cudacc {
namespace {

// A file that exists for as long as no record is lost. Removing it needs no space on the disk.
std::string marker_of_whole_records(const std::string& log) {
    return log + ".whole";
}

} // namespace

void start_records(const std::string& log) {
    write_file(log, "");
    write_file(marker_of_whole_records(log), "");
}

void note_lost_record() {
    if (const std::string log = variable(k_wrap_log_variable); !log.empty())
        remove_file(marker_of_whole_records(log));
}

bool are_records_whole(const std::string& log) {
    return is_file(marker_of_whole_records(log)) && is_file(log);
}

void hand_calls_to_outer_wrap(const RecordedCalls& calls, bool are_whole) {
    const std::string log = variable(k_wrap_log_variable);
    if (log.empty())
        return;
    if (!are_whole || !is_file(log))
        note_lost_record();
    try {
        for (const RecordedCall& call : calls)
            append_call(log, call);
    } catch (const Error&) {
        note_lost_record();
    }
}

Summary record_for_wrap(const Outcome& outcome, const Invocation& typed, const Permissions& may) {
    const std::string log = variable(k_wrap_log_variable);
    if (log.empty())
        return Summary::none;
    const bool is_test = may.scope == Permissions::Scope::toolchain;
    const bool has_commands = !is_test && !typed.command.arguments.empty() &&
                              std::ranges::any_of(outcome.findings, &Finding::is_repair);
    // Only this process has the variables that make has exported.
    Strings commands;
    if (has_commands)
        commands = mapped(fixed_commands(outcome, typed), without_secrets);
    try {
        if (!is_file(log))
            note_lost_record();
        append_call(log, {.folder = working_folder(),
                          .program = typed.program,
                          .dialect = typed.command.dialect,

                          .arguments = typed.command.expanded_words(),
                          .callers = callers_with_build_files(),
                          .is_test = is_test,
                          .succeeded = outcome.status.ok(),
                          .is_proposal = !may.apply,
                          .findings = with_lasting_names(outcome.findings, outcome.scratch, typed),
                          .fixed_commands = commands});
        return Summary::follows;
    } catch (const Error& error) {
        if (!outcome.findings.empty()) {
            say(error.what());
            note_lost_record();
        }
        return Summary::none;
    }
}

} // namespace cudacc
