// The source that shows a program's age need not be the one whose meaning has changed, which may have
// compiled without a word, in a command of its own. The link is the first to see both. It reviews each source
// that no command has reviewed, and compiles it again with what the passes ask for.
//
// Such a link succeeds only because something was repaired, so it may be refused. That happens if a source
// needs a fix and cannot be compiled again: a stale object, or a file that came built, as a shared library
// does. It also happens if a source is gone or has changed before any link has reviewed it.
#include "binary/hash.h"
#include "journal/age_marks.h"
#include "journal/trial_compiles.h"
#include "repair/age/marked_functions.h"
#include "repair/age/missing_return.h"
#include "repair/age/program_age.h"
#include "repair/age/source_review.h"
#include "repair/proof/preprocessing.h"
#include "repair/recompile/link_recompiling.h"
#include "repair/recompile/recompiling_plan.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

struct ReviewedObject {
    const Binary* object;
    std::string source;
    Findings repairs;

    Fixes fixes() const {
        Fixes all;
        for (const Finding& repair : repairs)
            for (const Fix& fix : repair.plan.fixes)
                add_once(all, fix);
        return all;
    }
};

// A finding of the link, for a repair of one source. The plan that compiles them all is added to the first.
Finding for_this_link(Finding repair, const std::string& source) {
    const auto* advice = std::get_if<Advice>(&repair.lasting);
    const bool follows_plan =
        std::holds_alternative<AsPlanned>(repair.lasting) || (advice && !advice->needs_a_person);
    const std::vector<ReplaceSpan> edits = repair.plan.all<ReplaceSpan>();
    if (follows_plan && edits.size() == repair.plan.fixes.size())
        repair.lasting = SourceEdits(edits.begin(), edits.end());
    else if (follows_plan)
        repair.lasting = CompileWith{{source}, repair.plan.fixes};
    repair.reasons.push_back(fmt::format("cudacc compiled {} again, for this link only", source));
    repair.plan = {Phase::link};
    repair.symbols.clear();
    return repair;
}

bool is_only_a_warning(const Finding& finding) {
    return finding.verdict == Verdict::warning;
}

bool is_tolerable(const Finding& finding) {
    return is_only_a_warning(finding) || is_precaution(finding);
}

// Whether the file names only versions of gcc that left such code alone.
bool is_from_lenient_gcc(const Binary& file, Topic topic) {
    static const std::map<Topic, int> first_strict_versions{{Topic::null_this, 6},
                                                            {Topic::missing_return, 8}};
    static const Regex comment("^GCC: \\(.*\\) ([0-9]+)\\.");
    const Strings makers = split(file.section(".comment"), std::string_view("\0", 1));
    if (makers.empty() || !first_strict_versions.contains(topic))
        return false;
    return std::ranges::all_of(makers, [&](const std::string& maker) {
        const std::optional<Strings> version = comment.search(maker);
        return version && leading_number(version->back()) < first_strict_versions.at(topic);
    });
}

bool defines_a_function(const Binary& file) {
    return std::ranges::any_of(file.object->symbols(), [](const Symbol& symbol) {
        return symbol.defined && symbol.kind == SymbolKind::function;
    });
}

class ProgramReview {
public:
    explicit ProgramReview(const LinkEvidence& evidence)
        : m_evidence(evidence), m_link(evidence.link), m_marked(m_link),
          m_marks(m_link.call.settings, m_link.system()) {}

    Findings run() {
        for (const Binary* object : m_link.own_objects()) {
            const Origin* origin = m_link.origins.of(*object);
            if (!origin && m_link.is_generated(*object))
                continue;
            append(m_remarks, m_marked.refusals_for(*object));
            if (origin) {
                review_object(*object, *origin);
            } else {
                review_built_file(*object);
                give_up_on(m_marked.repairs_for(*object), *object, why_it_came_built(*object));
            }
        }
        for (const Binary* library : m_link.own_shared_libraries())
            if (!m_marks.is_old_library(library->contents.bytes))
                review_built_file(*library);

        if (m_stale.empty() || is_in(Verdict::refusal, m_remarks, &Finding::verdict))
            return m_remarks;
        return recompile_stale_objects();
    }

private:
    // Each look at a link is a process of its own, so a note in scratch saves the next one the work.
    Findings review(const Compilation& compilation) const {
        const uint64_t key = hash_of(compilation.folder + join(compilation.process({}).command));
        const std::string note = fmt::format("{}/{:x}.reviewed", m_link.call.scratch, key);
        if (m_link.system().is_file(note))
            return {};
        Findings findings = review_compiled_source(compilation, m_link);
        if (findings.empty())
            m_link.system().write_file(note, "");
        return findings;
    }

    void review_object(const Binary& object, const Origin& origin) {
        Findings findings;
        if (!is_in(k_age_mark, origin.repairs)) {
            findings = review(origin.compilation);
            if (std::ranges::all_of(findings, is_only_a_warning))
                require_own_source(object, origin);
        }
        if (!is_in(Topic::null_this, findings, &Finding::topic))
            append(findings, m_marked.repairs_for(object));
        const ReviewedObject reviewed{&object, origin.source(), take_if(findings, &Finding::is_repair)};
        append(m_remarks, findings);
        if (reviewed.repairs.empty())
            return;
        if (const std::optional<std::string> obstacle = obstacle_to(reviewed, origin))
            give_up_on(reviewed.repairs, object, *obstacle);
        else
            m_stale.push_back(reviewed);
    }

    // A review that finds nothing clears the object only if it has read the text that made the object.
    void require_own_source(const Binary& object, const Origin& origin) {
        if (origin.is_this_command() || !origin.compilation.is_in_c_family() || !defines_a_function(object) ||
            !m_link.call.settings.allows(Topic::missing_return) || counts_as_prebuilt(origin) ||
            m_marks.is_reviewed_object(object.contents.bytes))
            return;
        if (m_link.origins.untouched(object) || still_gives_code_of(object, origin)) {
            m_marks.mark_reviewed_object(object.path, object.contents.bytes);
            return;
        }
        std::string cause = origin.source() + " is gone";
        if (m_link.system().is_file(origin.source()))
            cause = m_link.origins.why_touched(object);
        m_remarks.push_back({Verdict::refusal,
                             Topic::missing_return,
                             fmt::format("{} may not mean what it did under an old compiler", object.name()),
                             {"cudacc cannot review its source: " + cause,
                              "compile it again, and keep its source and headers until the link"}});
    }

    // An installed library outlives its build folder.
    bool counts_as_prebuilt(const Origin& origin) const {
        return !m_link.system().is_folder(origin.compilation.folder);
    }

    bool still_gives_code_of(const Binary& object, const Origin& origin) const {
        TrialCompiles trials(m_link.system(), m_link.call.scratch);
        const Binary& again = trials.repeat(origin.compilation).file;
        return again.object && again.object->has_same_code_as(*object.object);
    }

    std::optional<std::string> obstacle_to(const ReviewedObject& reviewed, const Origin& origin) const {
        if (auto obstacle =
                obstacle_to_recompiling(*reviewed.object, m_link.origins, m_link.search.binaries()))
            return obstacle;
        if (reviewed.object->section(k_relocatable_device_section).empty())
            return std::nullopt;
        const CommandLine no_command;
        const CompileContext context{m_link.system(), m_link.call.settings, no_command, m_link.toolkit,
                                     m_link.call.scratch};
        const Compilation mended = with_options(origin, reviewed.fixes()).compilation;
        if (ptx_of(origin.compilation, {}, context) != ptx_of(mended, {}, context))
            return "its device code would change, and the device link is over";
        return std::nullopt;
    }

    // Proving a source takes several compiles, so a likely one is read first. Its options are a guess, and
    // optimisation brings out the most.
    void review_built_file(const Binary& file) {
        Findings suspicions;
        for (const Origin* origin : m_link.origins.likely_sources_of(file)) {
            Compilation optimised = origin->compilation;
            optimised.options.emplace_back("-O2");
            append(suspicions, review(optimised));
        }
        if (suspicions.empty())
            return;
        const std::vector<const Origin*> proven = m_link.origins.sources_of(file);
        for (const Origin* origin : proven)
            give_up_on(review(origin->compilation), file, why_it_came_built(file));
        if (proven.empty())
            give_up_on(suspicions, file, "the options that built it are unknown");
    }

    std::string why_it_came_built(const Binary& file) const {
        if (file.image)
            return "it is a shared library";
        return m_link.origins.why_unknown(file);
    }

    void give_up_on(const Findings& findings, const Binary& file, const std::string& obstacle) {
        for (const Finding& finding : findings) {
            if (is_from_lenient_gcc(file, finding.topic))
                continue;
            const Verdict verdict = is_tolerable(finding) ? Verdict::warning : Verdict::refusal;
            m_remarks.push_back(remark_on(finding, verdict, file, obstacle));
        }
    }

    static Finding remark_on(const Finding& finding, Verdict verdict, const Binary& file,
                             const std::string& obstacle) {
        Finding remark{verdict, finding.topic, finding.headline, finding.reasons};
        if (finding.is_repair()) {
            remark.headline =
                fmt::format("{} needs a repair; cudacc would have {}", file.name(), finding.headline);
        }
        remark.reasons.push_back(fmt::format("cudacc cannot compile {} again: {}", file.name(), obstacle));
        return remark;
    }

    Findings recompile_stale_objects() const {
        Findings findings;
        std::vector<Recompilation> work;
        for (const ReviewedObject& stale : m_stale) {
            Strings marks = function_marks_of(stale.repairs);
            marks.emplace_back(k_age_mark);
            work.push_back({stale.object, stale.fixes(), marks});
            for (const Finding& repair : stale.repairs)
                findings.push_back(for_this_link(repair, stale.source));
        }
        GeneratedFiles files = m_evidence.generated_files();
        findings[0].plan.fixes =
            plan_to_recompile(work, m_link.origins, archive_mentions(m_link), files).fixes;
        return findings;
    }

    const LinkEvidence& m_evidence;
    const LinkModel& m_link;
    MarkedFunctions m_marked;
    AgeMarks m_marks;
    std::vector<ReviewedObject> m_stale;
    Findings m_remarks;
};

} // namespace

Findings review_old_program(const LinkEvidence& evidence) {
    if (!evidence.linked())
        return {};
    const std::optional<std::string> sign = sign_of_age(evidence.link, evidence.repairs);
    if (!sign)
        return {};
    Findings findings = ProgramReview(evidence).run();
    for (Finding& finding : findings) {
        finding.reasons.push_back(*sign);
        finding.is_safeguard = true;
    }
    return findings;
}

} // namespace cudacc
