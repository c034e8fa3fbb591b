// A round runs the compiler, asks every compile pass, and applies all their plans together, since
// each round may cost a compile of the kernels. The user sees the errors of the last round alone.
// A run that exits 0 gets another only if its result is proven broken, and its output is kept meanwhile.
//
// A run is stopped at a decisive error, and one that failed before may be recalled from the cache. If no
// other run takes its place after all, it is repeated for real and to its end, so the result is the
// compiler's own.
#include "driver/compile_loop.h"

#include "cache/caching_system.h"
#include "cache/hints.h"
#include "driver/compile_analysis.h"
#include "driver/fallback.h"
#include "driver/handover.h"
#include "repair/architecture/late_review.h"
#include "source/failure_signs.h"

namespace cudacc {
namespace {

// Each source that is compiled apart may take this many.
constexpr size_t k_most_attempts = 32;

bool needs_analysis(const Attempt& attempt) {
    using enum Attempt::End;
    return is_one_of(attempt.end, no_compiler, failed, stopped) || attempt.may_be_broken();
}

Finding warning_of_own_fault(const std::exception& error) {
    return {Verdict::warning, Topic::internal, fmt::format("could not examine this build: {}", error.what())};
}

// The same, whether the compiler was stopped there or had ended already, so that timing chooses no repair.
Attempt as_far_as_decisive_error(Attempt attempt) {
    attempt.end = Attempt::End::stopped;
    attempt.run.messages = attempt.decisive_error;
    return attempt;
}

class CompileLoop {
public:
    CompileLoop(const Call& call, const Permissions& may, System& system)
        : m_call(call), m_may(may), m_system(system), m_runner(call, may, system) {}

    Outcome run() {
        Outcome outcome = run_rounds();
        if (outcome.status.ok() && is_review_due() && !passes_review()) {
            m_runner.discard_output();
            m_review->withdraw();
            leave_hint(Hint::fails_late_review, m_call.invocation, m_call.settings);
            outcome = run_rounds();
        }
        if (outcome.status.ok())
            m_runner.publish_output();
        m_runner.show_messages();
        return outcome;
    }

private:
    // Starts from the user's command. The last run's messages are still held afterwards.
    Outcome run_rounds() {
        m_repairs.clear();
        m_fallback.reset();
        Split split = Split::where_needed;
        m_attempt = m_runner.run(m_repairs, split);

        // The refusals and warnings of the last analysis.
        Findings remarks;
        const size_t most_attempts = k_most_attempts * std::max<size_t>(m_call.command().sources().size(), 1);
        for (size_t attempts = 1; attempts < most_attempts && needs_analysis(m_attempt); attempts++) {
            const Analysis analysis = analyse_last_attempt();
            if (!analysis.calls_for_retry() && m_runner.has_unconfirmed_failure()) {
                m_attempt = m_runner.run_again_to_end();
                continue;
            }
            append(m_repairs, analysis.repairs);
            if (!analysis.calls_for_retry() || !m_may.apply) {
                remarks = analysis.remarks;
                break;
            }
            if (analysis.needs_sources_apart)
                split = Split::every_source;
            m_attempt = m_runner.run(m_repairs, split);
        }

        if (m_fallback && !m_attempt.status.ok()) {
            remarks = {m_fallback->restore(m_repairs, m_call.command().output())};
            m_attempt = m_fallback->attempt();
            m_runner.forget_messages();
        }
        // The runner has refused the repairs, or the attempts are used up.
        if (m_runner.has_stopped_compiler() || m_runner.has_unconfirmed_failure())
            m_runner.run_again_to_end();
        return outcome_with(remarks);
    }

    // If its decisive error leads to no repair, all of its errors are needed.
    Analysis analyse_last_attempt() {
        if (!m_attempt.decisive_error.empty()) {
            Analysis analysis = analyse(as_far_as_decisive_error(m_attempt));
            if (analysis.calls_for_retry())
                return analysis;
        }
        if (m_runner.has_stopped_compiler())
            m_attempt = m_runner.run_again_to_end();
        if (!needs_analysis(m_attempt))
            return {};
        return analyse(m_attempt);
    }

    Analysis analyse(const Attempt& attempt) {
        try {
            const std::string& scratch = m_runner.scratch().path();
            offer_review(scratch);
            Analysis analysis =
                analyse_in_isolation(m_system, [&] { return analyse_with_cache(attempt, scratch); });
            if (is_review_due())
                m_runner.expect_review();
            if (analysis.calls_for_retry() && m_may.apply && attempt.status.ok() && !m_fallback)
                m_fallback.emplace(attempt.run.output, attempt, m_repairs.size());
            return analysis;
        } catch (const std::exception& error) {
            return {.remarks = {warning_of_own_fault(error)}};
        }
    }

    Analysis analyse_with_cache(const Attempt& attempt, const std::string& scratch) const {
        CachingSystem caching(m_system, m_call.settings, scratch);
        Analysis analysis = analyse_attempt(attempt, m_repairs, m_call, m_may, caching, scratch);
        const bool is_repaired =
            !analysis.repairs.empty() && m_may.apply && m_may.scope == Permissions::Scope::everything;
        // A compile that stops at an option costs nothing to repeat.
        if (is_repaired && has_error_in_file(parse_errors(attempt.run.messages)) &&
            caching.cache().has_followed_all_tools())
            leave_hint(Hint::needs_repair, m_call.invocation, m_call.settings);
        return analysis;
    }

    void offer_review(const std::string& scratch) {
        if (!m_review && m_may.apply && m_may.write_outputs && m_runner.can_write_draft() &&
            !has_hint(Hint::fails_late_review, m_call.invocation, m_call.settings))
            m_review = LateReview::offer(m_call.command(), scratch, m_system);
    }

    bool is_review_due() const { return m_review && m_review->is_due(); }

    bool passes_review() const {
        const auto review = [this] { return m_review->clears(m_attempt.run.output) ? "clear" : ""; };
        try {
            return m_system.run_isolated(review) == "clear";
        } catch (const std::exception&) {
            return false;
        }
    }

    Outcome outcome_with(const Findings& remarks) const {
        Findings findings = m_repairs;
        // The link loop's repairs of the compile phase are among ours, or were declined.
        append(findings, filtered(m_attempt.findings, std::not_fn(&Finding::needs_compiler)));
        append(findings, remarks);
        return {m_attempt.status, std::move(findings), m_runner.scratch_if_any(),
                m_attempt.end != Attempt::End::no_compiler};
    }

    const Call& m_call;
    const Permissions& m_may;
    System& m_system;
    CompilerRunner m_runner;
    Attempt m_attempt{};
    Findings m_repairs;
    // The output of a run that succeeded, while a retry may still fail.
    std::optional<Fallback<Attempt>> m_fallback;
    std::optional<LateReview> m_review;
};

} // namespace

Outcome run_compile_loop(const Call& call, const Permissions& may, System& system) {
    return CompileLoop(call, may, system).run();
}

} // namespace cudacc
