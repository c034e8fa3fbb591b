// Without an -arch, only a repair shows that a program is old. The source that needed the repair need not be
// the one that counts on lockstep or on an old __CUDA_ARCH__, which may have compiled without an error. The
// link sees both, through the journal. It compiles such a source again with Pascal's scheduling and the edits
// that its reductions need, or refuses. An object that has no such source is judged by its own PTX.
#include "binary/fatbin.h"
#include "repair/architecture/built_device_code.h"
#include "repair/architecture/device_sources.h"
#include "repair/architecture/plain_exchanges.h"
#include "repair/architecture/source_age.h"
#include "repair/proof/architecture.h"
#include "repair/proof/preprocessing.h"
#include "repair/recompile/link_recompiling.h"
#include "repair/recompile/recompiling_plan.h"
#include "symbol/names.h"

namespace cudacc {
namespace {

// It has lockstep.
constexpr int k_default_before_cuda_13 = 52;

// Reads only the output, since a sound link must cost little.
bool has_code_for_only(int architecture, const Binary& output) {
    const auto is_that = [&](const GpuCode& code) { return code.number == architecture; };
    for (const Fatbin& fatbin : read_fatbins(output.section(k_linked_device_section)))
        if (!fatbin.codes.empty() && std::ranges::all_of(fatbin.codes, is_that))
            return true;
    return false;
}

struct OldestSource {
    const Origin* origin = nullptr;
    SourceAge age = SourceAge::not_shown;
    // A source of the program needed a repair for PyTorch.
    bool is_for_old_torch = false;
};

bool was_repaired_for_old_torch(const Origin& origin) {
    return std::ranges::any_of(origin.repairs, [](const std::string& name) {
        const std::optional<Topic> topic = topic_named(name);
        return topic && is_repair_for_old_torch(*topic);
    });
}

OldestSource source_for_old_torch(const LinkModel& link) {
    for (const Binary* object : link.own_objects())
        if (const Origin* origin = link.origins.of(*object); origin && was_repaired_for_old_torch(*origin))
            return {origin, SourceAge::maybe_old, true};
    return {};
}

// Often only the bindings fail. A list with a retired architecture is the author's own, and has been judged.
bool is_unreviewed_kernel_of_extension(const Origin& origin, const CompileContext& context) {
    const Compilation& compilation = origin.compilation;
    return compilation.dialect == Dialect::nvcc && compilation.kind() == InputKind::cuda &&
           compilation.launcher.empty() && !was_repaired_for_old_torch(origin) &&
           !is_in(row_of(Topic::warp_lockstep).name, origin.repairs) &&
           !is_in(row_of(Topic::architecture).name, origin.repairs) &&
           reads_like_lockstep_code(context.unit(compilation));
}

OldestSource oldest_source(const LinkModel& link, const CompileContext& context) {
    OldestSource oldest;
    for (const Binary* object : link.own_objects()) {
        const Origin* origin = link.origins.of(*object);
        if (!origin)
            continue;
        // A toolkit that took a retired architecture also had a default from before sm_70.
        if (is_in(row_of(Topic::architecture).name, origin->repairs))
            return {origin, SourceAge::old};
        const SourceAge age = age_of(origin->compilation, origin->repairs, context);
        if (age > oldest.age)
            oldest = {origin, age};
        if (age == SourceAge::old)
            break;
    }
    return oldest;
}

// A source was reviewed when it was compiled, for the age that it or another of its command showed.
bool was_taken_for_newer_code(const Origin& origin, SourceAge age, const OwnCompilations& command,
                              const CompileContext& context) {
    if (origin.is_this_command())
        for (const auto& [source, repairs] : command.repairs_by_source)
            if (shows_old_code_in_journal(repairs))
                return false;
    const Compilation& compilation = origin.compilation;
    return compilation.dialect == Dialect::nvcc && compilation.kind() == InputKind::cuda &&
           compilation.launcher.empty() && !has_chosen_architecture(compilation.command()) &&
           !is_in(row_of(Topic::warp_lockstep).name, origin.repairs) &&
           age_of(compilation, origin.repairs, context) < age;
}

// The link has succeeded, but only because a source was repaired. So it may be refused.
Finding refuse_program(Topic topic, const std::string& headline, const std::string& reason,
                       const Origin& old_source) {
    return {.verdict = Verdict::refusal,
            .topic = topic,
            .headline = headline,
            .reasons = {reason, fmt::format("{} shows that the program is that old", old_source.source()),
                        "name the architecture that the program was written for, such as -arch=sm_35"},
            .is_safeguard = true};
}

std::optional<Finding> doubt_of_later_default(const Compilation& compilation, const CompileContext& context) {
    const Invocation invocation{compilation.compiler, compilation.command()};
    const Findings no_repairs;
    return judge_old_defaults(compilation, CompileEvidence(context, invocation, no_repairs, {}));
}

class LockstepReview {
public:
    LockstepReview(const LinkEvidence& evidence, const CompileContext& context, const OldestSource& oldest,
                   bool default_has_lockstep)
        : m_evidence(evidence), m_link(evidence.link), m_context(context), m_oldest(oldest),
          m_default_has_lockstep(default_has_lockstep) {}

    Findings run() {
        for (const Binary* object : m_link.own_objects()) {
            const Origin* origin = m_link.origins.of(*object);
            std::optional<Finding> refusal;
            if (!origin)
                refusal = review_ptx_of(*object);
            else if (awaits_review(*origin))
                refusal = review(*object, *origin);
            if (refusal)
                return {*refusal};
        }
        if (m_work.empty())
            return {};
        Findings findings = m_edits;
        if (!m_default_has_lockstep)
            findings.insert(findings.begin(), change_of_scheduling());
        GeneratedFiles files = m_evidence.generated_files();
        findings[0].plan.fixes =
            plan_to_recompile(m_work, m_link.origins, archive_mentions(m_link), files).fixes;
        findings[0].reasons.push_back(
            fmt::format("{} shows that the program is that old", m_oldest.origin->source()));
        return findings;
    }

private:
    bool awaits_review(const Origin& origin) const {
        if (m_oldest.is_for_old_torch && is_unreviewed_kernel_of_extension(origin, m_context))
            return true;
        return was_taken_for_newer_code(origin, age_for(origin), m_link.call.inputs, m_context);
    }

    SourceAge age_for(const Origin& origin) const {
        return limited_by_architecture(m_oldest.age, origin.compilation.command());
    }

    // Returns a refusal, or notes what the object needs.
    std::optional<Finding> review(const Binary& object, const Origin& origin) {
        const bool is_stale = has_changed(origin);
        if (is_stale)
            if (std::optional<Finding> refusal = review_ptx_of(object))
                return refusal;
        if (std::optional<Finding> refusal = refusal_of_later_default(origin))
            return refusal;
        if (!is_stale && embeds_telling_ptx(origin.compilation, m_context) &&
            rules_out_exchanges(object, m_context.unit(origin.compilation).own_files))
            return std::nullopt;
        const WarpUse use = warp_use_of(origin.compilation, m_context);
        if (!use.sign_of_lockstep || (m_default_has_lockstep && !use.needs_more_than_lockstep()) ||
            passes_for_new(origin.compilation, use, age_for(origin), m_context))
            return std::nullopt;
        const std::string reason = reason_for_lockstep(use.sign_of_lockstep->text());
        const std::optional<std::string> obstacle = obstacle_to_lockstep(object, origin);
        if (use.certainty == Certainty::remote &&
            (obstacle || !can_have_lockstep(origin.compilation, m_context)))
            return std::nullopt;
        if (obstacle)
            return refuse_for(reason, origin.source(), *obstacle);

        Fixes fixes;
        if (const std::optional<ReplaceCompiler> launcher = needed_launcher())
            fixes.emplace_back(*launcher);
        if (use.needs_more_than_lockstep()) {
            Finding mend = mend_plain_exchanges(origin.compilation, use, m_context);
            mend.is_safeguard = true;
            if (!mend.is_repair())
                return mend;
            append(fixes, mend.plan.fixes);
            const std::vector<ReplaceSpan> edits = mend.plan.all<ReplaceSpan>();
            mend.lasting = SourceEdits(edits.begin(), edits.end());
            mend.plan = {Phase::link};
            m_edits.push_back(mend);
        }
        m_work.push_back({&object, fixes, {std::string(row_of(Topic::warp_lockstep).name)}});
        m_reasons.push_back(reason);
        return std::nullopt;
    }

    Finding refuse_for(const std::string& reason, const std::string& file,
                       const std::string& obstacle) const {
        return refuse_program(Topic::warp_lockstep, reason,
                              fmt::format("cudacc cannot compile {} again: {}", file, obstacle),
                              *m_oldest.origin);
    }

    // Then its text is not what the object was made from.
    bool has_changed(const Origin& origin) const {
        if (!origin.compiled_at)
            return false;
        const auto is_unchanged = [&](const std::string& path) {
            return m_context.system.is_unchanged_since(path, *origin.compiled_at);
        };
        if (!is_unchanged(origin.source()))
            return true;
        const TranslationUnit& unit = m_context.unit(origin.compilation);
        return !unit.is_complete || !std::ranges::all_of(unit.paths, is_unchanged);
    }

    std::optional<Finding> review_ptx_of(const Binary& object) const {
        if (m_default_has_lockstep)
            return std::nullopt;
        const std::optional<Exchange> exchange = strongest_exchange_in(object, k_default_since_cuda_13);
        if (!exchange || exchange->certainty == Certainty::remote)
            return std::nullopt;
        // A file from elsewhere may be newer than the program, so only its own code can show its age.
        const Origins& origins = m_link.origins;
        if (exchange->certainty <= Certainty::unclear_in_global &&
            (m_oldest.age != SourceAge::old || origins.likely_sources_of(object).empty()))
            return std::nullopt;
        const std::string kernel = fmt::format("{} in {}", identifier_of(exchange->function), object.name());
        return refuse_for(reason_for_lockstep(kernel), object.name(),
                          origins.of(object) ? origins.why_touched(object) : origins.why_unknown(object));
    }

    std::optional<Finding> refusal_of_later_default(const Origin& origin) const {
        if (m_default_has_lockstep || age_for(origin) != SourceAge::old)
            return std::nullopt;
        const std::optional<Finding> doubt = doubt_of_later_default(origin.compilation, m_context);
        if (!doubt)
            return std::nullopt;
        const std::string cause = doubt->assumption ? doubt->reasons.at(0) : doubt->headline;
        return refuse_program(Topic::architecture,
                              origin.source() +
                                  " was compiled for a later GPU than the nvcc of its time chose",
                              cause, *m_oldest.origin);
    }

    std::optional<ReplaceCompiler> needed_launcher() const {
        if (m_default_has_lockstep)
            return std::nullopt;
        return lockstep_launcher(m_context);
    }

    std::optional<std::string> obstacle_to_lockstep(const Binary& object, const Origin& origin) const {
        const std::optional<ReplaceCompiler> launcher = needed_launcher();
        if (!launcher && !m_default_has_lockstep)
            return "this toolkit may not be able to schedule a warp that way";
        if (object.section(k_linked_device_section).empty())
            return "its device code is relocatable";
        if (launcher && !has_same_text_in_lockstep(origin.compilation, *launcher, m_context))
            return "it has other code for later GPUs";
        return obstacle_to_recompiling(object, m_link.origins, m_link.search.binaries());
    }

    Finding change_of_scheduling() const {
        const Strings sources = mapped(
            m_work, [&](const Recompilation& work) { return m_link.origins.of(*work.object)->source(); });
        return {.verdict = Verdict::repair,
                .topic = Topic::warp_lockstep,
                .headline = fmt::format("compiled {} again with Pascal's warp scheduling, for this link only",
                                        some_of(sources)),
                .reasons = shortened(m_reasons, 3),
                .lasting = Advice{"add __syncwarp() where a warp's threads share memory", true},
                .plan = {Phase::link}};
    }

    const LinkEvidence& m_evidence;
    const LinkModel& m_link;
    const CompileContext& m_context;
    OldestSource m_oldest;
    bool m_default_has_lockstep;
    std::vector<Recompilation> m_work;
    Strings m_reasons;
    // One for each source with a reduction that has no volatile.
    Findings m_edits;
};

} // namespace

Findings apply_age_to_whole_program(const LinkEvidence& evidence) {
    if (!evidence.loading || !evidence.link.may_have_repaired_objects())
        return {};
    const LinkModel& link = evidence.link;
    const Binary& output = *evidence.loading->files[0];
    const bool has_later_default = has_code_for_only(k_default_since_cuda_13, output);
    const bool has_default = has_later_default || has_code_for_only(k_default_before_cuda_13, output);
    const OldestSource for_torch = source_for_old_torch(link);
    if (!has_default && !for_torch.origin)
        return {};

    const CommandLine no_command;
    const CompileContext context{link.search.binaries().system(), link.call.settings, no_command,
                                 link.toolkit, link.call.scratch};
    OldestSource oldest;
    if (has_default)
        oldest = oldest_source(link, context);
    if (!oldest.origin)
        oldest = for_torch;
    oldest.is_for_old_torch = for_torch.is_for_old_torch;
    if (!oldest.origin)
        return {};
    const std::vector<int> supported = link.toolkit.architectures(context.system);
    const bool default_has_lockstep = is_in(k_default_before_cuda_13, supported);
    return LockstepReview(evidence, context, oldest, default_has_lockstep).run();
}

} // namespace cudacc
