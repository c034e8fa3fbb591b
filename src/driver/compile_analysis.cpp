#include "driver/compile_analysis.h"

#include "command/redirection.h"
#include "driver/foresight.h"
#include "driver/lasting_folder.h"
#include "finding/executor.h"
#include "finding/headline.h"
#include "repair/age/program_age.h"
#include "repair/age/source_review.h"
#include "repair/passes.h"
#include "repair/proof/own_text.h"
#include "toolchain/programs.h"
#include "util/pattern.h"

#include <set>

namespace cudacc {
namespace {

// Recompile under LC_ALL=C to get English errors that we can parse.
CompilerRun in_english(const Attempt& attempt, const CompileContext& context) {
    const CommandLine& command = attempt.invocation.command;
    if (attempt.end != Attempt::End::failed || !messages_may_be_translated() || !attempt.findings.empty() ||
        command.has(Option::run) || !parse_errors(attempt.run.messages).empty())
        return attempt.run;
    for (const Compilation& compilation : Compilation::all_of(attempt.invocation)) {
        Captured run =
            context.system.capture(compilation.process_for_object(context.scratch + "/english.o", {}));
        if (!run.status.ok())
            return {Result::failed, std::move(run.err)};
    }
    return attempt.run;
}

// A script in the compiler's place may show an #error, and then succeed in another way.
bool may_have_recovered(const Attempt& attempt, const CompileContext& context) {
    static const Regex place_from_host_compiler("^[^:]*:[0-9]+:");
    if (attempt.end != Attempt::End::stopped || !place_from_host_compiler.search(attempt.decisive_error))
        return false;
    for (const Compilation& compilation : Compilation::all_of(attempt.invocation))
        for (const PreprocessorPass& pass : passes_of(compilation, context))
            if (compilation.is_in_c_family() && !own_text(compilation, pass, context).errors.empty())
                return false;
    return true;
}

Findings joined(Findings first, const Findings& second) {
    append(first, second);
    return first;
}

// A compile that stopped at an option or in the preprocessor has not shown all its errors.
bool has_read_the_code(const CompileEvidence& evidence) {
    return evidence.errors.empty() ||
           !std::ranges::all_of(evidence.errors, &std::string::empty, &Diagnostic::unknown_name);
}

bool changes_anything(const Finding& finding) {
    return !finding.plan.fixes.empty();
}

bool is_for_one_source(const Finding& finding) {
    return finding.plan.only_source.has_value();
}

bool is_on_edited_line(const Diagnostic& error, const ReplaceSpan& edit, System& system) {
    const auto last_line = edit.place.line + std::ranges::count(edit.old_text, '\n');
    return error.line >= edit.place.line && error.line <= last_line &&
           system.same_file(error.file, edit.place.file);
}

// The compiler counts columns in the edited text, and a pass would look them up in the original.
void forget_columns_of_edited_lines(std::vector<Diagnostic>& errors, const Findings& repairs,
                                    System& system) {
    for (const Finding& repair : repairs)
        for (const ReplaceSpan& edit : repair.plan.all<ReplaceSpan>())
            for (Diagnostic& error : errors)
                if (is_on_edited_line(error, edit, system))
                    error.column = 0;
}

// How one source would be compiled after the repairs.
struct SourceJob {
    std::string source;
    Invocation invocation;
    Findings repairs;
};

// One look at an attempt. It gathers the repairs for the next one.
class CompileAnalyser {
public:
    CompileAnalyser(const Call& call, const Permissions& may, const CompileContext& context, Result result,
                    Findings earlier)
        : m_call(call), m_may(may), m_context(context), m_result(result), m_earlier(std::move(earlier)) {}

    Analysis analyse(const Attempt& attempt) {
        CompileEvidence evidence(m_context, attempt.invocation, m_earlier, in_english(attempt, m_context));
        forget_columns_of_edited_lines(evidence.errors, m_earlier, m_context.system);
        const bool may_hide_errors = !has_read_the_code(evidence);
        Findings findings = asked_for_by_link(attempt);
        append(findings, diagnose(evidence));
        if (findings.empty() && attempt.end == Attempt::End::failed && attempt.findings.empty())
            findings = ask_until_answered(last_resort_passes(), evidence);

        if (m_may.apply && attempt.invocation.command.sources().size() > 1)
            m_analysis.needs_sources_apart = !take_if(findings, is_for_one_source).empty();
        // A plan of tools alone makes no input, but changes the project. A proposal or a dry run must not.
        const Findings withheld = take_if(findings, [&](const Finding& finding) {
            const Plan& plan = finding.plan;
            return !(m_may.apply && m_may.write_outputs) && plan.has<RunTool>() &&
                   plan.all<RunTool>().size() == plan.fixes.size();
        });
        m_analysis.remarks = generate_files(findings, m_context.system, verdict_on_fault(m_result));
        append(m_analysis.remarks, withheld);
        m_analysis.repairs = take_if(m_analysis.remarks, &Finding::is_repair);
        if (m_analysis.repairs.empty() || m_may.scope != Permissions::Scope::everything)
            return m_analysis;

        const Findings certain = m_analysis.repairs;
        if (may_hide_errors)
            add_foreseen_repairs();
        Findings objections = review_repairs();
        // A foreseen name may be declared after all. No build may fail for that, so the compiler must show
        // it.
        if (!objections.empty() && m_may.apply && has_foreseen_a_name()) {
            m_analysis.repairs = certain;
            objections = review_repairs();
        }
        if (!objections.empty())
            return {.remarks = joined(m_analysis.remarks, objections)};
        return m_analysis;
    }

private:
    // Adds the safeguards, and the assumptions that the mode accepts. Returns the objections.
    Findings review_repairs() {
        Findings review = add_safeguards();
        if (!is_in(Verdict::refusal, review, &Finding::verdict))
            append(review, ask_about_each_source(proof_passes()));
        append(m_analysis.repairs, take_if(review, &Finding::is_repair));
        return review;
    }

    bool has_foreseen_a_name() const {
        return std::ranges::any_of(m_repaired_names, [](const auto& entry) { return !entry.second.empty(); });
    }

    Findings all_repairs() const { return joined(m_earlier, m_analysis.repairs); }

    Findings asked_for_by_link(const Attempt& attempt) const {
        Findings findings = filtered(attempt.findings, &Finding::needs_compiler);
        for (Finding& finding : findings)
            finding.is_in_baseline = true;
        return m_may.admit(findings, m_earlier, m_result);
    }

    // The errors that a pass claims are taken out of the evidence.
    Findings ask(const CompilePasses& passes, CompileEvidence& evidence) const {
        Findings all;
        for (CompilePass* pass : passes) {
            const Findings found = with_headlines(pass(evidence), evidence.command.dialect);
            for (const Finding& finding : m_may.admit(found, all_repairs(), evidence.run.result)) {
                std::erase_if(evidence.errors,
                              [&](const Diagnostic& error) { return is_in(error.number, finding.errors); });
                all.push_back(finding);
            }
        }
        return all;
    }

    Findings ask_until_answered(const CompilePasses& passes, CompileEvidence& evidence) const {
        for (CompilePass* pass : passes)
            if (Findings findings = ask({pass}, evidence); !findings.empty())
                return findings;
        return {};
    }

    Findings diagnose(CompileEvidence& evidence) const {
        if (m_may.scope != Permissions::Scope::everything)
            return ask(toolchain_passes(), evidence);
        if (evidence.run.result == Result::succeeded)
            return ask(result_passes(), evidence);
        const Findings findings = ask(toolchain_passes(), evidence);
        const Findings causes = ask(root_cause_passes(), evidence);
        if (!causes.empty())
            return joined(findings, causes);
        return joined(findings, ask(source_passes(), evidence));
    }

    std::vector<SourceJob> source_jobs() const {
        const Findings repairs = all_repairs();
        const auto object_prefix = [&] { return m_context.scratch + "/"; };
        std::vector<SourceJob> jobs;
        for (const Job& job : jobs_for(m_call.invocation, repairs, Split::every_source, object_prefix)) {
            const Strings sources = job.invocation.command.sources();
            if (sources.size() != 1)
                continue;
            const auto reaches_it = [&](const Finding& repair) { return repair.plan.reaches(sources[0]); };
            jobs.push_back({sources[0], job.invocation, filtered(repairs, reaches_it)});
        }
        return jobs;
    }

    // The repairs that the next compile would call for. What is refused is left for that compile to show.
    void add_foreseen_repairs() {
        constexpr int most_looks = 8;
        for (int look = 0; look < most_looks; look++) {
            const size_t known = m_analysis.repairs.size();
            for (const SourceJob& job : source_jobs())
                append(m_analysis.repairs, foreseen_repairs(job));
            if (m_analysis.repairs.size() == known)
                return;
        }
    }

    Findings foreseen_repairs(const SourceJob& job) {
        const Compilation compilation = Compilation::all_of(job.invocation).at(0);
        const TranslationUnit& unit = m_context.unit(compilation);
        // Only a repair that changes which files are read can bring more to light.
        if (!m_foreseen_units.insert(&unit).second)
            return {};
        CompilerRun run{.foreseen = foresee_errors(unit, m_context)};
        // The name may still seem unknown after its repair, as a field does that a generated header adds.
        std::erase_if(run.foreseen, [&](const Diagnostic& error) {
            const std::string name = error.qualified_name();
            return !error.unknown_name.empty() && is_in(std::pair(job.source, name), m_repaired_names);
        });
        if (run.foreseen.empty())
            return {};
        CompileEvidence evidence(m_context, job.invocation, job.repairs, run);
        const Findings findings = generate_files(diagnose(evidence), m_context.system, Verdict::refusal);
        Findings repairs = filtered(findings, &Finding::is_repair);
        for (const Finding& repair : repairs)
            for (const size_t number : repair.errors)
                if (number < run.foreseen.size())
                    m_repaired_names.emplace_back(job.source, run.foreseen[number].qualified_name());
        return repairs;
    }

    // One safeguard may change what another sees. Returns what they say once they add nothing.
    Findings add_safeguards() {
        while (true) {
            Findings review = ask_about_each_source(safeguard_passes());
            // The age passes cost more, so they wait until the others have settled the command.
            if (shows_age(all_repairs()) && std::ranges::none_of(review, changes_anything))
                append(review, without_switched_off(ask_about_each_source(age_passes()), m_call.settings));
            const Findings safeguards = filtered(review, changes_anything);
            if (safeguards.empty())
                return review;
            append(m_analysis.repairs, safeguards);
        }
    }

    Findings ask_about_each_source(const CompilePasses& passes) const {
        Findings findings;
        for (const SourceJob& job : source_jobs()) {
            const CompileEvidence evidence(m_context, job.invocation, job.repairs, {}, all_repairs());
            for (CompilePass* pass : passes) {
                for (Finding finding : with_headlines(pass(evidence), evidence.command.dialect)) {
                    finding.plan.only_source = job.source;
                    finding.is_safeguard = true;
                    findings.push_back(std::move(finding));
                }
            }
        }
        return m_may.admit(findings, all_repairs(), m_result);
    }

    const Call& m_call;
    const Permissions& m_may;
    const CompileContext& m_context;
    Result m_result;
    Findings m_earlier;
    Analysis m_analysis;
    std::set<const TranslationUnit*> m_foreseen_units;
    // Each source, with a foreseen name that has its repair.
    std::vector<std::pair<std::string, std::string>> m_repaired_names;
};

// An nvcc that does not exist will be replaced, and the safeguards must know the toolkit that will compile.
std::string nvcc_for(const Invocation& invocation, const Settings& settings, System& system) {
    if (invocation.command.dialect == Dialect::nvcc && system.is_file(invocation.program))
        return invocation.program;
    return find_nvcc(settings.nvcc);
}

} // namespace

Analysis analyse_attempt(const Attempt& attempt, const Findings& earlier, const Call& call,
                         const Permissions& may, System& system, const std::string& scratch) {
    const Toolkit toolkit = Toolkit::around(nvcc_for(attempt.invocation, call.settings, system));
    const auto lasting_folder = [&] {
        return make_lasting_folder(call.settings, call.command(), scratch, system);
    };
    const CompileContext context{system, call.settings, call.command(), toolkit, scratch, lasting_folder};
    if (may_have_recovered(attempt, context))
        return {};
    return CompileAnalyser(call, may, context, attempt.status.result(), earlier).analyse(attempt);
}

} // namespace cudacc
