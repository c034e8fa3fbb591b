// Runs a call's compiler once with a list of repairs: puts the stand-in for ld in place, redirects a
// dry run, shows it the edited copies, relays the compiler's output, and notes in the journal what was
// compiled.
#pragma once

#include "driver/call.h"
#include "driver/decisive_errors.h"
#include "driver/draft.h"
#include "driver/permissions.h"
#include "driver/relay.h"
#include "finding/jobs.h"
#include "repair/compile_evidence.h"

#include <map>

namespace cudacc {

struct Attempt {
    enum class End {
        no_compiler,
        failed,
        stopped, // at a decisive error, so its messages are not whole
        built,
        refused,     // the repairs cannot be carried out, and there is no output
        killed,      // by a signal
        ran_program, // nvcc --run got as far as the program, whose status this is
    };

    End end;
    Status status;
    // The job that failed, or else the last one.
    Invocation invocation;
    CompilerRun run;
    // What the link loop did and said, and the runner's own remarks.
    Findings findings = {};
    // The line of its first decisive error, or "". See decisive_errors.h.
    std::string decisive_error = {};

    // It has built its output, but an analysis may yet prove that broken.
    bool may_be_broken() const;
};

class CompilerRunner {
public:
    CompilerRunner(const Call& call, const Permissions& may, System& system);
    CompilerRunner(const CompilerRunner&) = delete;
    CompilerRunner& operator=(const CompilerRunner&) = delete;
    // Removes an output that was not published.
    ~CompilerRunner();

    Attempt run(const Findings& repairs, Split split);
    // Whether the compiler's last run was stopped. What it printed is then not to be shown.
    bool has_stopped_compiler() const { return m_has_stopped_compiler; }
    // Whether its failure came from the cache, so that no file is as the compiler would leave it, or may be
    // due to the cache's tracing.
    bool has_unconfirmed_failure() const { return m_has_unconfirmed_failure; }
    // Repeats either kind of run for real, and lets it end by itself.
    Attempt run_again_to_end();
    // Shows what the last attempt printed and was held back.
    void show_messages();
    void forget_messages();

    // An output that may still be rejected is a draft (draft.h), and the attempt's run has its path.
    bool can_write_draft() const;
    // From now on, every output is one.
    void expect_review() { m_expects_review = true; }
    // Gives the draft, if there is one, the output's name, and notes an object in the journal.
    void publish_output();
    void discard_output();

    // Made on first use, since most compiles need none.
    const Scratch& scratch();
    std::string scratch_if_any() const { return m_scratch ? m_scratch->path() : ""; }

private:
    struct Built {
        Invocation invocation;
        int64_t started_at;
    };

    Attempt run_job(const Job& job, const std::vector<Job>& all_jobs);
    Attempt run_with_edits(const Job& job, const std::vector<Job>& all_jobs);
    Attempt run_compiler(const Job& job, const std::vector<Job>& all_jobs, EnvironmentChanges environment);
    void redirect_dry_run(const Job& job, CommandLine& command, EnvironmentChanges& environment);
    bool has_draft() const { return m_draft && m_draft->exists(); }
    CommandLine writing_draft(const CommandLine& command);
    std::string hide_output(const std::string& output);
    Status run_or_recall(const Process& process, const Invocation& invocation);
    bool may_recall(const Invocation& invocation) const;
    bool may_stop(const CommandLine& command) const;
    Split split_for(const Findings& repairs, Split wanted) const;
    Attempt refused(const Finding& refusal) const;
    // Under nvcc --run, once the link is done.
    bool is_running_program() const;
    void relay_errors(std::string_view text, DecisiveErrorWatch& watch);
    void record(const Built& built) const;

    const Call& m_call;
    const Permissions& m_may;
    System& m_system;
    Relay m_relay;
    Spool m_stdout;
    std::optional<Scratch> m_scratch;
    std::optional<Scratch> m_dry_outputs;
    std::optional<Draft> m_draft;
    // The job whose output is still to be published.
    std::optional<Built> m_built;
    // The commands and edits of sources that were compiled apart and succeeded. They need not run again.
    std::map<std::string, std::pair<Strings, TextEdits>> m_finished;
    Findings m_repairs;
    Split m_split = Split::where_needed;
    bool m_has_succeeded = false;
    bool m_has_stopped_compiler = false;
    bool m_has_unconfirmed_failure = false;
    bool m_must_run_to_end = false;
    bool m_expects_review = false;
};

} // namespace cudacc
