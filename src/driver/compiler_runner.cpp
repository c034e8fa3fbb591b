#include "driver/compiler_runner.h"

#include "binary/hash.h"
#include "cache/hints.h"
#include "cache/trial_cache.h"
#include "command/redirection.h"
#include "command/splitting.h"
#include "driver/cmake_launcher.h"
#include "driver/command_outputs.h"
#include "driver/edited_copies.h"
#include "driver/handover.h"
#include "driver/long_commands.h"
#include "driver/stand_in.h"
#include "finding/side_outputs.h"
#include "journal/age_marks.h"
#include "repair/age/program_age.h"
#include "util/console.h"
#include "util/files.h"
#include "util/log.h"

namespace cudacc {
namespace {

Hold what_to_hold(const Call& call, const Permissions& may) {
    // We cannot tell an error from a warning in a language that we do not read.
    if (call.probe == Probe::cmake_identification ||
        (messages_may_be_translated() && !call.command().has(Option::run)))
        return Hold::everything;
    if (!may.apply)
        return Hold::nothing;
    return Hold::errors;
}

Attempt::End end_of(Status status) {
    if (status.signal)
        return Attempt::End::killed;
    if (!status.ok())
        return Attempt::End::failed;
    return Attempt::End::built;
}

// A clang that is stopped leaves its temporary files behind. Only gcc starts the message with the directive.
bool may_be_from_clang(const std::string& error, const CommandLine& command) {
    return command.dialect == Dialect::gcc && !contains(error, "#error");
}

const Finding* first_with_edits(const Findings& repairs) {
    return find_first(repairs, [](const Finding& repair) { return repair.plan.has<ReplaceSpan>(); });
}

Finding refusal_of_edits(const Findings& repairs, const std::string& cause) {
    return {Verdict::refusal,
            first_with_edits(repairs)->topic,
            "cannot show the compiler an edited copy, as a repair needs",
            {cause, "make the edit in the file itself"}};
}

Finding refusal_of_split(const std::string& cause) {
    return {Verdict::refusal,
            Topic::internal,
            "cannot compile the sources of this command apart, as a repair needs",
            {cause, "compile each source with -c, and link in a command of its own"}};
}

} // namespace

bool Attempt::may_be_broken() const {
    const CommandLine& command = invocation.command;
    const bool may_have_lost_kernels =
        command.dialect == Dialect::nvcc && (command.links() || command.has(Option::device_link));
    return end == End::built &&
           (may_have_lost_kernels || std::ranges::any_of(findings, &Finding::needs_compiler));
}

CompilerRunner::CompilerRunner(const Call& call, const Permissions& may, System& system)
    : m_call(call), m_may(may), m_system(system),
      m_relay(what_to_hold(call, may), [this](std::string_view text) {
          if (m_call.probe == Probe::cmake_identification && m_has_succeeded)
              print_error(identification_for_cmake(m_call, m_repairs, std::string(text)));
          else
              print_error(text);
      }) {}

CompilerRunner::~CompilerRunner() {
    discard_output();
}

const Scratch& CompilerRunner::scratch() {
    if (!m_scratch)
        m_scratch.emplace();
    return *m_scratch;
}

void CompilerRunner::show_messages() {
    m_relay.release();
    if (m_may.write_outputs)
        m_stdout.replay(print);
}

void CompilerRunner::forget_messages() {
    m_relay.begin_attempt();
    m_stdout = {};
    m_has_stopped_compiler = false;
    m_has_unconfirmed_failure = false;
}

bool CompilerRunner::can_write_draft() const {
    const CommandLine& command = m_call.command();
    const std::string output = output_of(command);
    return Draft::is_possible_for(output) && (command.links() || with_object_at(output, command, m_system));
}

void CompilerRunner::publish_output() {
    if (m_draft)
        m_draft->publish();
    if (m_built)
        record(*m_built);
    m_built.reset();
}

void CompilerRunner::discard_output() {
    if (m_draft)
        m_draft->discard();
    m_built.reset();
}

// The command as it is, if it has no way to do that.
CommandLine CompilerRunner::writing_draft(const CommandLine& command) {
    const std::string output = output_of(command);
    // A script in the compiler's place may go on to use a linked output, so that is hidden afterwards.
    if (command.links() || !Draft::is_possible_for(output))
        return command;
    m_draft.emplace(output, scratch().path());
    return with_object_at(m_draft->path(), command, m_system).value_or(command);
}

// Returns where it is afterwards.
std::string CompilerRunner::hide_output(const std::string& output) {
    try {
        m_draft.emplace(output, scratch().path());
    } catch (const Error&) {
        return output;
    }
    m_draft->hide_output();
    return m_draft->place();
}

Split CompilerRunner::split_for(const Findings& repairs, Split wanted) const {
    const CommandLine& command = m_call.command();
    // The program must not inherit the preloaded library, nor start before the edits are known to have
    // arrived.
    if (command.has(Option::run) && first_with_edits(repairs))
        return Split::before_link;
    // Without -o, several sources give several outputs, and a dry run must name each.
    if (!m_may.write_outputs && !combines_sources(command) && !command.has(Option::output))
        return Split::every_source;
    return wanted;
}

Attempt CompilerRunner::run(const Findings& repairs, Split split) {
    std::vector<Job> jobs = jobs_for(m_call.invocation, repairs, split_for(repairs, split),
                                     [this] { return scratch().file(""); });
    try {
        std::vector<Job> named = with_side_outputs(jobs, m_system);
        if (m_may.write_outputs)
            jobs = std::move(named);
    } catch (const Error& error) {
        return refused(refusal_of_split(error.what()));
    }
    for (const Job& job : jobs) {
        if (job.invocation.edits.empty())
            continue;
        if (const std::optional<std::string> obstacle = obstacle_to_edits(job.invocation, m_system))
            return refused(refusal_of_edits(repairs, *obstacle));
    }
    // Until here, the errors of the attempt before stay, to be shown with a refusal.
    forget_messages();
    discard_output();
    m_repairs = repairs;
    m_split = split;
    // A later source may have to overwrite the dependency file of one that is compiled again.
    bool repeats_the_rest = false;
    for (const Job& job : std::span(jobs).first(jobs.size() - 1)) {
        const std::pair wanted(job.invocation.typed(), job.invocation.edits);
        auto& finished = m_finished[join(job.invocation.command.sources())];
        if (finished == wanted && !job.invocation.command.has(Option::preprocess) && !repeats_the_rest)
            continue;
        Attempt attempt = run_job(job, {});
        if (attempt.end != Attempt::End::built)
            return attempt;
        publish_output();
        finished = wanted;
        repeats_the_rest = has_side_outputs(job.invocation.command);
        m_relay.release();
    }
    return run_job(jobs.back(), jobs);
}

Attempt CompilerRunner::run_again_to_end() {
    const Findings repairs = m_repairs;
    m_must_run_to_end = true;
    Attempt attempt = run(repairs, m_split);
    m_must_run_to_end = false;
    return attempt;
}

// Another source's dependency file could be left half written.
bool CompilerRunner::may_stop(const CommandLine& command) const {
    return !m_must_run_to_end && (command.sources().size() == 1 || !has_side_outputs(command));
}

// A recalled run has no stdout, and reads no edited copy. A cache or a server in front would not pass the
// trace on.
bool CompilerRunner::may_recall(const Invocation& invocation) const {
    const bool may_retry =
        m_may.apply && m_may.write_outputs && m_may.scope == Permissions::Scope::everything;
    const CommandLine& command = invocation.command;
    return may_retry && !m_must_run_to_end && invocation.edits.empty() && invocation.caches.empty() &&
           !command.has(Option::run) && !command.has(Option::preprocess) &&
           has_hint(Hint::needs_repair, m_call.invocation, m_call.settings);
}

Status CompilerRunner::run_or_recall(const Process& process, const Invocation& invocation) {
    if (!may_recall(invocation))
        return m_system.run(process);
    try {
        scratch();
    } catch (const Error&) {
        return m_system.run(process);
    }
    TrialCache cache(cache_folder(m_call.settings), scratch().path(), m_system);
    if (const std::optional<Status> failure = cache.recall(process)) {
        m_has_unconfirmed_failure = true;
        return *failure;
    }
    const std::string output = object_of(invocation.command, m_call.command().sources().at(0));
    const Status status = cache.run_compile(process, output);
    m_has_unconfirmed_failure = !status.ok() && cache.has_loader_objected();
    return status;
}

Attempt CompilerRunner::refused(const Finding& refusal) const {
    return {Attempt::End::refused, {.code = 1}, m_call.invocation, {Result::failed, "", ""}, {refusal}};
}

bool CompilerRunner::is_running_program() const {
    return m_call.command().has(Option::run) && m_scratch && is_marked_as_linked(m_scratch->path());
}

// What a program prints under --run is no compiler's error, whatever it looks like.
void CompilerRunner::relay_errors(std::string_view text, DecisiveErrorWatch& watch) {
    if (!is_running_program()) {
        watch.take(text);
        return m_relay.take(text);
    }
    m_relay.release();
    print_error(text);
}

Attempt CompilerRunner::run_job(const Job& job, const std::vector<Job>& all_jobs) {
    if (!m_system.is_file(job.invocation.program))
        return {Attempt::End::no_compiler, {.code = 127}, job.invocation};
    const int64_t started_at = current_time();
    Attempt attempt =
        job.invocation.edits.empty() ? run_compiler(job, all_jobs, {}) : run_with_edits(job, all_jobs);
    if (attempt.status.ok() && !job.object && m_may.write_outputs &&
        m_may.scope == Permissions::Scope::everything)
        m_built = Built{job.invocation, started_at};
    return attempt;
}

Attempt CompilerRunner::run_with_edits(const Job& job, const std::vector<Job>& all_jobs) {
    std::optional<EditedCopies> copies;
    try {
        copies.emplace(job.invocation, m_system);
    } catch (const Error& error) {
        return refused(refusal_of_edits(m_repairs, error.what()));
    }
    const OutputWatch outputs(job.invocation.command);
    Attempt attempt = run_compiler(job, all_jobs, copies->environment());
    const std::optional<std::string> doubt = copies->doubt(attempt.status.result());
    if (!doubt)
        return attempt;
    const Finding refusal = refusal_of_edits(m_repairs, *doubt);
    // It may have stopped at an option, which the next round can still repair.
    if (!attempt.status.ok()) {
        attempt.findings.push_back(refusal);
        return attempt;
    }
    discard_output();
    if (m_may.write_outputs)
        outputs.remove_written();
    m_stdout = {};
    return refused(refusal);
}

void CompilerRunner::redirect_dry_run(const Job& job, CommandLine& command, EnvironmentChanges& environment) {
    if (job.object)
        command = without_side_outputs(command);
    else
        command = redirected_to(m_dry_outputs.emplace().path(), command);
    environment["DEPENDENCIES_OUTPUT"] = std::nullopt;
    environment["SUNPRO_DEPENDENCIES"] = std::nullopt;
}

Attempt CompilerRunner::run_compiler(const Job& job, const std::vector<Job>& all_jobs,
                                     EnvironmentChanges environment) {
    const Invocation& invocation = job.invocation;
    CommandLine command = job.with_naming_options().command;
    if (!m_may.write_outputs)
        redirect_dry_run(job, command, environment);
    const std::string output = output_of(command);
    const OutputWatch outputs(command);
    const bool makes_users_output = m_may.write_outputs && !job.object;
    const bool awaits_verdict = m_expects_review || !invocation.edits.empty();
    if (makes_users_output && awaits_verdict)
        command = writing_draft(command);
    Findings remarks;
    if (command.links() && m_may.scope == Permissions::Scope::everything) {
        try {
            insert_stand_in(m_call.settings, all_jobs, m_repairs, scratch(), command, environment);
        } catch (const Error& error) {
            remarks = {{Verdict::warning, Topic::internal,
                        fmt::format("this link cannot be repaired: {}", error.what())}};
        }
    }
    Process process =
        invocation.process(fitting_words(command, [this] { return scratch().file("command.rsp"); }));
    process.environment.insert(environment.begin(), environment.end());
    DecisiveErrorWatch watch(m_may);
    process.on_stderr = [&](std::string_view text) { relay_errors(text, watch); };
    process.should_stop = [&] {
        m_has_stopped_compiler =
            !watch.error().empty() && may_stop(command) && !may_be_from_clang(watch.error(), command);
        return m_has_stopped_compiler;
    };
    // The preprocessor's output must come once, and a dry run's stdout is for the command.
    if (command.has(Option::preprocess) || !m_may.write_outputs)
        process.on_stdout = [this](std::string_view text) { m_stdout.append(text); };

    const Status status = run_or_recall(process, invocation);
    if (m_has_stopped_compiler) {
        log_line("stopped at " + std::string(trim(watch.error())));
        discard_output();
        outputs.remove_written();
        return {Attempt::End::stopped, {.code = 1}, invocation, {}, remarks, watch.error()};
    }
    if (!status.ok())
        discard_output();
    m_has_succeeded = status.ok();
    if (m_scratch)
        append(remarks, take_findings(m_scratch->path()));
    Attempt attempt{end_of(status), status, invocation, {status.result(), m_relay.errors(), output}, remarks};
    if (is_running_program())
        attempt.end = Attempt::End::ran_program;
    if (attempt.end == Attempt::End::failed)
        attempt.decisive_error = watch.error();
    const bool may_be_rejected =
        attempt.may_be_broken() || (awaits_verdict && attempt.end == Attempt::End::built);
    if (has_draft())
        attempt.run.output = m_draft->path();
    else if (makes_users_output && may_be_rejected && outputs.was_written(output))
        attempt.run.output = hide_output(output);
    return attempt;
}

void CompilerRunner::record(const Built& built) const {
    const auto& [invocation, started_at] = built;
    const Journal journal = Journal::for_settings(m_call.settings);
    if (!journal.is_kept() || !makes_objects(invocation.command))
        return;
    for (Compilation& compilation : Compilation::all_of(invocation)) {
        const std::string object =
            in_folder(compilation.folder, object_of(invocation.command, compilation.source));
        const Strings repairs = history_of(compilation.source, m_repairs);
        const Contents contents = m_system.read_or_empty(object);
        if (contents.bytes.empty())
            continue;
        journal.record({std::move(compilation), object, fingerprint_of(contents.bytes), started_at, repairs});
        if (!repairs.empty())
            AgeMarks(m_call.settings, m_system).mark_object(contents.bytes.size());
    }
}

} // namespace cudacc
