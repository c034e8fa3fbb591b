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
#include "util/files.h"

namespace cudacc {
namespace {

// Each source that is compiled apart may take this many.
constexpr size_t k_most_attempts = 32;

bool may_have_lost_kernels(const CommandLine& command) {
    return command.dialect == Dialect::nvcc && (command.links() || command.has(Option::device_link));
}

bool needs_analysis(const Attempt& attempt) {
    switch (attempt.end) {
    case Attempt::End::no_compiler:
    case Attempt::End::failed:
    case Attempt::End::stopped:
        return true;
    case Attempt::End::built:
        return may_have_lost_kernels(attempt.invocation.command) ||
               std::ranges::any_of(attempt.findings, &Finding::needs_compiler);
    default:
        return false;
    }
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

Analysis analyse_with_cache(const Attempt& attempt, const Findings& earlier, const Call& call,
                            const Permissions& may, System& system, const std::string& scratch) {
    CachingSystem caching(system, call.settings, scratch);
    Analysis analysis = analyse_attempt(attempt, earlier, call, may, caching, scratch);
    const bool is_repaired = !analysis.repairs.empty() && may.scope == Permissions::Scope::everything;
    // A compile that stops at an option costs nothing to repeat.
    const auto has_place = [](const Diagnostic& error) { return !error.file.empty(); };
    const bool has_read_source = std::ranges::any_of(parse_errors(attempt.run.messages), has_place);
    if (is_repaired && has_read_source && may.apply && caching.cache().has_followed_all_tools())
        leave_hint(Hint::needs_repair, call.invocation, call.settings);
    return analysis;
}

Outcome outcome_of(const Attempt& attempt, Findings repairs, const Findings& remarks, std::string scratch) {
    // The link loop's repairs of the compile phase are among ours, or were declined.
    append(repairs, filtered(attempt.findings, std::not_fn(&Finding::needs_compiler)));
    append(repairs, remarks);
    return {attempt.status, std::move(repairs), std::move(scratch), attempt.end != Attempt::End::no_compiler};
}

// What the last run has printed is still held afterwards.
Outcome run_rounds(const Call& call, const Permissions& may, System& system, CompilerRunner& runner,
                   const std::function<void()>& before_analysis) {
    Findings repairs;
    // The refusals and warnings of the last look.
    Findings remarks;
    Split split = Split::where_needed;
    // The output of a run that succeeded, while a retry may still fail.
    std::optional<Fallback<Attempt>> fallback;
    Attempt attempt = runner.run(repairs, split);

    const auto analyse = [&](const Attempt& subject) -> Analysis {
        try {
            before_analysis();
            const std::string& scratch = runner.scratch().path();
            Analysis analysis = analyse_in_isolation(
                system, [&] { return analyse_with_cache(subject, repairs, call, may, system, scratch); });
            if (analysis.calls_for_retry() && may.apply && subject.status.ok() && !fallback)
                fallback.emplace(subject.run.output, subject, repairs.size());
            return analysis;
        } catch (const std::exception& error) {
            return {.remarks = {warning_of_own_fault(error)}};
        }
    };

    const size_t most_attempts = k_most_attempts * std::max<size_t>(call.command().sources().size(), 1);
    for (size_t attempts = 1; attempts < most_attempts && needs_analysis(attempt); attempts++) {
        Analysis analysis;
        if (!attempt.decisive_error.empty())
            analysis = analyse(as_far_as_decisive_error(attempt));
        if (!analysis.calls_for_retry()) {
            if (runner.has_stopped_compiler())
                attempt = runner.run_again_to_end();
            if (!needs_analysis(attempt))
                break;
            analysis = analyse(attempt);
        }
        if (!analysis.calls_for_retry() && runner.has_unconfirmed_failure()) {
            attempt = runner.run_again_to_end();
            continue;
        }
        append(repairs, analysis.repairs);
        if (!analysis.calls_for_retry() || !may.apply) {
            remarks = analysis.remarks;
            break;
        }
        if (analysis.needs_sources_apart)
            split = Split::every_source;
        attempt = runner.run(repairs, split);
    }

    if (fallback && !attempt.status.ok()) {
        remarks = {fallback->restore(repairs, call.command().output())};
        runner.forget_output();
        return outcome_of(fallback->attempt(), repairs, remarks, runner.scratch_if_any());
    }
    // The runner has refused the repairs, or the attempts are used up.
    if (runner.has_stopped_compiler() || runner.has_unconfirmed_failure())
        runner.run_again_to_end();
    return outcome_of(attempt, repairs, remarks, runner.scratch_if_any());
}

bool is_cleared_by(const LateReview& review, System& system) {
    try {
        return system.run_isolated([&] { return review.clears_output() ? "clear" : ""; }) == "clear";
    } catch (const std::exception&) {
        return false;
    }
}

void remove_unreviewed_output(const std::optional<LateReview>& review) {
    if (review && review->is_due() && review->has_new_output())
        remove_file(review->output());
}

} // namespace

Outcome run_compile_loop(const Call& call, const Permissions& may, System& system) {
    CompilerRunner runner(call, may, system);
    std::optional<LateReview> review;
    const auto offer_review = [&] {
        if (!review && may.apply && may.write_outputs &&
            !has_hint(Hint::fails_late_review, call.invocation, call.settings))
            review = LateReview::offer(call.command(), runner.scratch().path(), system);
    };
    Outcome outcome;
    try {
        outcome = run_rounds(call, may, system, runner, offer_review);
        if (review && review->is_due() && !(outcome.status.ok() && is_cleared_by(*review, system))) {
            remove_unreviewed_output(review);
            review->withdraw();
            if (outcome.status.ok()) {
                leave_hint(Hint::fails_late_review, call.invocation, call.settings);
                outcome = run_rounds(call, may, system, runner, [] {});
            }
        }
    } catch (...) {
        // As after Ctrl-C. A build tool would take the output for done.
        remove_unreviewed_output(review);
        throw;
    }
    runner.show_output();
    return outcome;
}

} // namespace cudacc
