// A function is defined and the linker cannot see it, because caller and definition mangle its
// name differently: C against C++, pgcpp against g++, Fortran against either.
#include "link/providers.h"
#include "repair/bridge/bridge_rules.h"
#include "repair/bridge/c_linkage.h"
#include "repair/bridge/forwarding.h"
#include "repair/bridge/rival_definitions.h"
#include "repair/explain/mismatches.h"
#include "repair/explain/wording.h"
#include "repair/link_evidence.h"
#include "repair/types/callers.h"

#include <map>

namespace cudacc {
namespace {

struct Candidate {
    const Need* need;
    Judgement judgement;

    const Definition& target() const { return judgement.matches[0]; }
    Bridge bridge() const { return {need, target(), judgement.needs_one_address}; }
};

bool is_weak(const Definition& definition) {
    return definition.symbol.binding == Binding::weak;
}

// Where an installed library has the very name, as libm has sqrt, the callers may mean that one, whatever
// overloads the C++ files have. Returns whether the name is left to the search for libraries.
bool is_left_to_library(const LinkModel& link, const Need& need, Judgement& judgement) {
    const Family* family = link.families.find(need.name, Linkage::prefer_shared).family;
    if (!family)
        return false;
    if (may_be_from_installed_header(link, need))
        return true;
    const auto has_source = [&](const Binary* user) {
        return !link.origins.likely_sources_of(*user).empty();
    };
    const bool is_own_declaration = judgement.types_proven && std::ranges::all_of(need.users, has_source);
    if (family->kind == FamilyKind::known || is_own_declaration)
        return false;
    if (judgement.mismatch || std::ranges::all_of(judgement.matches, is_weak))
        return true;
    judgement.mismatch = {"a runtime library has a function of the same name",
                          "rename yours, or name that library with -l"};
    return false;
}

std::vector<Candidate> find_candidates(const LinkEvidence& evidence) {
    const LinkModel& link = evidence.link;
    const SimilarNames similar(link, evidence.needs);
    const RivalDefinitions rivals(link, evidence.needs);
    std::vector<Candidate> candidates;
    for (const Need* need : evidence.needs) {
        const std::vector<Definition> definitions = similar.of(*need);
        if (definitions.empty() || provider_in_link(link, need->name))
            continue;
        Judgement judgement = judge_bridge(link, *need, definitions);
        if (judgement.matches.empty())
            continue;
        if (!judgement.mismatch)
            judgement.mismatch = rivals.objection_to(*need, judgement.matches[0]);
        if (!is_left_to_library(link, *need, judgement))
            candidates.push_back({need, std::move(judgement)});
    }
    return candidates;
}

void refuse_what_cannot_be_built(const LinkEvidence& evidence, std::vector<Candidate>& candidates) {
    std::map<std::string_view, int> overloads_wanted;
    for (const Candidate& candidate : candidates)
        if (mangling_of(candidate.need->name.text) == Mangling::gnu)
            overloads_wanted[candidate.target().symbol.name]++;
    for (Candidate& candidate : candidates) {
        Judgement& judgement = candidate.judgement;
        if (judgement.mismatch)
            continue;
        if (overloads_wanted[candidate.target().symbol.name] > 1)
            judgement.mismatch = {"several overloads are wanted, and one C function cannot be them all",
                                  "declare the one that it is extern \"C\", and write the others"};
        else if (evidence.linked() && !judgement.types_proven)
            judgement.mismatch = {
                "a name is left for the program that loads this library, though the library has one like it",
                "if that one is meant, " + judgement.permanent};
        else if (!can_build(evidence.link, candidate.bridge()))
            judgement.mismatch = {"the names differ only in mangling, but no bridge can join them here",
                                  judgement.permanent};
    }
}

// Edits of the sources if extern "C" is all that is missing, and otherwise advice.
Lasting lasting_fix(const LinkModel& link, const std::vector<Candidate>& candidates) {
    Strings advice;
    Strings mangled;
    for (const Candidate& candidate : candidates) {
        add_once(advice, candidate.judgement.permanent);
        if (!candidate.judgement.lacks_c_linkage)
            continue;
        if (mangling_of(candidate.need->name.text) == Mangling::none)
            mangled.emplace_back(candidate.target().symbol.name);
        else
            mangled.emplace_back(candidate.need->name.text);
    }
    if (mangled.size() == candidates.size())
        if (const std::optional<SourceEdits> edits = giving_c_linkage(link, mangled))
            return *edits;
    return Advice{join(shortened(advice, 3), "; "), true};
}

Finding bridging(const LinkEvidence& evidence, const std::vector<Candidate>& candidates) {
    constexpr size_t most_described = 8;
    Finding finding{.verdict = Verdict::repair,
                    .topic = Topic::bridge,
                    .lasting = lasting_fix(evidence.link, candidates),
                    .plan = plan_bridges(evidence, mapped(candidates, &Candidate::bridge))};
    Strings names;
    Strings unproven;
    for (const Candidate& candidate : candidates) {
        names.emplace_back(identifier_of(candidate.need->name.text));
        if (!candidate.judgement.types_proven)
            unproven.push_back(names.back());
        finding.symbols.emplace_back(candidate.need->name.text);
    }
    // Naming a file reads the journal, so only the lines that will show are made.
    Strings lines(candidates.size());
    for (size_t i = 0; i < candidates.size() && i <= most_described; i++)
        lines[i] = both_sides(evidence.link, *candidates[i].need, {candidates[i].target()});
    finding.headline = "bridged " + some_of(names, 8);
    finding.reasons = shortened(lines, most_described);
    if (!unproven.empty())
        finding.assumption = fmt::format("both sides declare {} with the same types: no source or header "
                                         "shows them. Compile both with -g, or through cudacc",
                                         some_of(unproven));
    return finding;
}

} // namespace

Findings bridge_names(const LinkEvidence& evidence) {
    std::vector<Candidate> candidates = find_candidates(evidence);
    refuse_what_cannot_be_built(evidence, candidates);
    Mismatches refused;
    const auto is_refused = [](const Candidate& candidate) {
        return candidate.judgement.mismatch.has_value();
    };
    for (const Candidate& candidate : take_if(candidates, is_refused))
        refused.add(*candidate.judgement.mismatch, *candidate.need,
                    [&] { return both_sides(evidence.link, *candidate.need, candidate.judgement.matches); });
    Findings findings = refused.findings(verdict_on_fault(evidence.last_link), Topic::name_mismatch);
    if (!candidates.empty())
        findings.push_back(bridging(evidence, candidates));
    return findings;
}

} // namespace cudacc
