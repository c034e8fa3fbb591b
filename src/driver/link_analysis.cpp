#include "driver/link_analysis.h"

#include "finding/executor.h"
#include "finding/headline.h"
#include "journal/age_marks.h"
#include "link/toolkit_choice.h"
#include "loader/needs.h"
#include "repair/age/program_age.h"
#include "repair/link_evidence.h"
#include "repair/passes.h"
#include "util/paths.h"

namespace cudacc {
namespace {

constexpr int k_most_rounds = 64;

LinkEvidence without_needs_of(const Findings& findings, LinkEvidence evidence) {
    std::unordered_set<std::string_view> accounted_for;
    for (const Finding& finding : findings)
        accounted_for.insert(finding.symbols.begin(), finding.symbols.end());
    std::erase_if(evidence.needs, [&](const Need* need) { return accounted_for.contains(need->name.text); });
    return evidence;
}

// A link that needs a safeguard is no working build, although it succeeded. They come back all or none, and
// one that cannot be made forbids the output.
Findings admitted_safeguards(const Findings& safeguards, const Permissions& may, const Findings& tried,
                             System& system) {
    Findings findings =
        generate_files(may.admit(safeguards, tried, Result::failed), system, Verdict::refusal);
    for (Finding& finding : findings)
        finding.is_safeguard = true;
    if (is_in(Verdict::refusal, findings, &Finding::verdict))
        std::erase_if(findings, std::mem_fn(&Finding::is_repair));
    return findings;
}

// A repair comes back with its files made, or as a refusal.
Findings admitted(const Findings& findings, const LinkEvidence& evidence, const Findings& tried) {
    const CallFacts& call = evidence.link.call;
    const Permissions may = Permissions::of(call.settings, Probe::none);
    Findings plain = with_headlines(findings, call.dialect);
    const Findings safeguards = take_if(plain, [&](const Finding& finding) {
        return finding.is_safeguard && finding.is_repair() && call.settings.allows(finding.topic);
    });
    Findings result = generate_files(may.admit(plain, tried, evidence.last_link), evidence.system(),
                                     verdict_on_fault(evidence.last_link));
    append(result, admitted_safeguards(safeguards, may, tried, evidence.system()));
    return result;
}

// A round ends with the first pass that has a repair.
Analysis run_round(const LinkEvidence& evidence) {
    Findings remarks;
    for (LinkPass* pass : link_passes()) {
        Findings findings = admitted(pass(without_needs_of(remarks, evidence)), evidence, evidence.repairs);
        const Findings repairs = take_if(findings, &Finding::is_repair);
        if (!repairs.empty())
            return {repairs, remarks};
        append(remarks, findings);
    }
    // A shared library's host may know where the project's libraries lie.
    if (evidence.link.command.shared)
        std::erase_if(remarks, [](const Finding& remark) { return remark.topic == Topic::own_run_path; });
    return {{}, remarks};
}

void add_explanations(Findings& remarks, const LinkEvidence& evidence) {
    for (LinkPass* pass : explanation_passes())
        append(remarks, pass(without_needs_of(remarks, evidence)));
}

Findings without_notes(const Findings& remarks) {
    return filtered(remarks, [](const Finding& remark) { return remark.verdict != Verdict::note; });
}

Needs pointers_to(const std::vector<Need>& needs) {
    return mapped(needs, [](const Need& need) { return &need; });
}

// The names that the repairs of a topic claimed, as if they were still unresolved.
std::vector<Need> needs_claimed_by(Topic topic, const Findings& repairs, const LinkModel& link) {
    std::vector<Need> needs;
    std::unordered_map<std::string_view, size_t> positions;
    for (const Finding& repair : repairs) {
        if (repair.topic != topic)
            continue;
        for (const std::string& name : repair.symbols)
            if (positions.try_emplace(name, needs.size()).second)
                needs.push_back({.name = HashedName(name), .users = {}, .from_object = true});
    }
    for (const Binary* file : link.own_objects())
        for (const Symbol& symbol : file->object->symbols())
            if (!symbol.defined && positions.contains(symbol.name))
                needs[positions.at(symbol.name)].users.push_back(file);
    std::erase_if(needs, [](const Need& need) { return need.users.empty(); });
    return needs;
}

// It asks for no change and no assumption beyond those of an earlier repair.
bool is_nothing_new(const Finding& finding, const Findings& repairs) {
    return finding.is_repair() && std::ranges::any_of(repairs, [&](const Finding& earlier) {
               return earlier.topic == finding.topic && earlier.assumption == finding.assumption &&
                      (finding.plan.fixes.empty() || earlier.plan == finding.plan);
           });
}

bool lacks_anything(const LinkModel& link, const Loading& loading) {
    const auto is_not_the_drivers = [](const MissingLibrary& missing) {
        return !is_driver_library(missing.soname);
    };
    return std::ranges::any_of(loading.missing_libraries, is_not_the_drivers) ||
           !needs_of_output(link, loading).empty();
}

Toolkit usual_toolkit(const CallFacts& call) {
    if (!call.nvcc.empty())
        return Toolkit::around(call.nvcc);
    return Toolkit::around(find_nvcc(call.settings.nvcc));
}

// The model of a link, with all that it refers to.
class LinkView {
public:
    // If nvcc runs the link, libraries come from its toolkit. Otherwise the objects name the toolkit, and are
    // only read if the link lacks something.
    LinkView(const Invocation& ld, Result last_link, const CallFacts& call, System& system)
        : m_call(call), m_binaries(system) {
        set_toolkit(usual_toolkit(call), ld);
        if (last_link == Result::succeeded)
            m_loading = load_output(link());
        if (call.dialect == Dialect::nvcc)
            return;
        if (last_link == Result::failed || (m_loading && lacks_anything(link(), *m_loading)))
            if (std::optional<Toolkit> other = toolkit_of_objects(link()))
                set_toolkit(std::move(*other), ld);
    }

    const LinkModel& link() const { return *m_link; }
    const Loading* loading() const { return m_loading ? &*m_loading : nullptr; }
    // The files that have been read, and their origins, stay known.
    void set_command(const Invocation& ld) { m_link.emplace(m_call, ld, m_toolkit, *m_origins, m_binaries); }

private:
    void set_toolkit(Toolkit toolkit, const Invocation& ld) {
        m_toolkit = std::move(toolkit);
        m_origins.emplace(m_binaries.system(), m_call.inputs, Journal::for_settings(m_call.settings),
                          m_toolkit, m_call.scratch);
        set_command(ld);
    }

    const CallFacts& m_call;
    Binaries m_binaries;
    Toolkit m_toolkit;
    std::optional<Origins> m_origins;
    std::optional<LinkModel> m_link;
    std::optional<Loading> m_loading;
};

std::vector<Need> needs_of(const LinkModel& link, Result last_link, std::string_view messages,
                           const Loading* loading) {
    if (last_link == Result::failed)
        return needs_of_failed_link(link, messages);
    if (loading)
        return needs_of_output(link, *loading);
    return {};
}

// A program that links a shared library of an old project is as old.
void remember_old_library(const LinkModel& link, const Findings& repairs) {
    if (!link.command.shared || link.call.settings.dry_run || !sign_of_age(link, repairs))
        return;
    System& system = link.system();
    const std::string& output = link.command.output;
    AgeMarks(link.call.settings, system)
        .mark_library(system.tidy_path(output), system.read_or_empty(output).bytes);
}

} // namespace

void apply_to_link(const Plan& plan, Invocation& ld, const CallFacts& call) {
    apply(plan, ld, {call.library_folders, in_folder(call.scratch, "end")});
}

Analysis analyse_link(Invocation ld, Result last_link, std::string_view messages, const Findings& earlier,
                      const CallFacts& call, System& system) {
    const bool may_apply = Permissions::of(call.settings, Probe::none).apply;
    const bool linked = last_link == Result::succeeded;
    LinkView view(ld, last_link, call, system);
    const Loading* loading = view.loading();
    Findings all_repairs = earlier;
    Analysis analysis;
    for (int round = 0; round < k_most_rounds; round++) {
        const LinkModel& link = view.link();
        const std::vector<Need> needs = needs_of(link, last_link, messages, loading);
        const LinkEvidence evidence{link, all_repairs, last_link, messages, loading, pointers_to(needs)};
        Analysis found = run_round(evidence);
        const bool is_last_look = found.repairs.empty() && (analysis.repairs.empty() || !may_apply);
        if (!linked && is_last_look)
            add_explanations(found.remarks, evidence);
        analysis.remarks = without_notes(found.remarks);
        append(analysis.repairs, found.repairs);
        if (linked && found.repairs.empty() && may_apply)
            remember_old_library(link, all_repairs);
        // If the link succeeded, relink after each repair, because the passes then read the output file.
        if (found.repairs.empty() || linked || std::ranges::any_of(found.repairs, &Finding::needs_compiler))
            break;
        append(all_repairs, found.repairs);
        for (const Finding& repair : found.repairs)
            apply_to_link(repair.plan, ld, call);
        view.set_command(ld);
    }
    return analysis;
}

bool needs_program_check(const Findings& repairs) {
    return std::ranges::any_of(program_checks(), [&](const ProgramCheck& check) {
        return is_in(check.topic, repairs, &Finding::topic);
    });
}

Analysis check_program(const Invocation& ld, Result plain_link, const Findings& repairs,
                       const CallFacts& call, System& system) {
    const LinkView view(ld, plain_link, call, system);
    const LinkModel& link = view.link();
    for (const ProgramCheck& check : program_checks()) {
        if (!is_in(check.topic, repairs, &Finding::topic))
            continue;
        const std::vector<Need> needs = needs_claimed_by(check.topic, repairs, link);
        const LinkEvidence evidence{link, repairs, plain_link, "", nullptr, pointers_to(needs)};
        Findings findings = check.pass(evidence);
        std::erase_if(findings, [&](const Finding& finding) { return is_nothing_new(finding, repairs); });
        if (findings.empty())
            continue;
        // None counts as tried: it would be left out, and the check would seem to have passed.
        findings = admitted(findings, evidence, {});
        Findings more_repairs = take_if(findings, &Finding::is_repair);
        return {std::move(more_repairs), findings};
    }
    return {};
}

} // namespace cudacc
