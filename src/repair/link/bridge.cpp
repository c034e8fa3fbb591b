// A function is defined and the linker cannot see it, because caller and definition spell its
// name differently: C against C++, pgcpp against g++, Fortran against either.
#include "repair/link/forwarding.h"
#include "repair/link/mismatches.h"
#include "repair/link/providers.h"
#include "repair/repairs.h"

#include <map>

namespace cudacc {
namespace {

struct Candidate {
    const Need* need;
    Judgement judgement;

    const Definition& target() const { return judgement.matches[0]; }
};

struct Renaming {
    const Binary* caller = nullptr;
    std::vector<Forward> forwards;
};

// C code that calls sqrt or cudaFree means the real one, whatever overloads the C++ files have.
bool is_runtime_name(LinkEvidence& evidence, const Need& need) {
    const Family* family = evidence.families().find(need.name, Linkage::prefer_shared).family;
    return family && family->kind != FamilyKind::known;
}

std::vector<Candidate> find_candidates(LinkEvidence& evidence) {
    const std::vector<const Need*> needs = evidence.needs();
    const Namesakes namesakes(evidence, needs);
    Providers providers(evidence);
    std::vector<Candidate> candidates;
    for (const Need* need : needs) {
        Judgement judgement = judge_bridge(evidence, *need, namesakes.of(*need));
        if (judgement.matches.empty() || providers.choose_from_link(*need).file)
            continue;
        const auto is_inline = [](const Definition& definition) {
            return definition.symbol.binding == Binding::weak;
        };
        if (is_runtime_name(evidence, *need) && !judgement.types_proven) {
            if (judgement.mismatch || std::ranges::all_of(judgement.matches, is_inline))
                continue;
            judgement.mismatch = {"a runtime library has a function of the same name",
                                  "rename yours, or name that library with -l"};
        }
        candidates.push_back({need, std::move(judgement)});
    }
    return candidates;
}

void refuse_what_cannot_be_built(const LinkEvidence& evidence, std::vector<Candidate>& candidates) {
    std::map<std::string_view, int> claims;
    for (const Candidate& candidate : candidates)
        claims[candidate.target().symbol.name] += mangling_of(candidate.need->name.text) == Mangling::gnu;
    for (auto& [need, judgement] : candidates) {
        if (judgement.mismatch)
            continue;
        const Definition& target = judgement.matches[0];
        const auto can_rename = [&](const Binary* user) { return can_rename_in(evidence, *user); };
        const bool can_reach =
            !target.file->image || (judgement.needs_one_address ? std::ranges::all_of(need->users, can_rename)
                                                                : can_write_jumps(evidence));
        if (claims[target.symbol.name] > 1)
            judgement.mismatch = {"several overloads are wanted, and one C function cannot be them all",
                                  "declare the one that it is extern \"C\", and write the others"};
        else if (evidence.state.linked && !judgement.types_proven)
            judgement.mismatch = {
                "a name is left for the program that loads this library, though the library has one like it",
                "if that one is meant, " + judgement.permanent};
        else if (!can_reach || !is_plain_identifier(need->name.text) ||
                 !is_plain_identifier(target.symbol.name))
            judgement.mismatch = {"the names differ only in mangling, but no bridge can join them here",
                                  judgement.permanent};
    }
}

Finding bridge(const LinkEvidence& evidence, const std::vector<Candidate>& candidates) {
    Finding finding{Verdict::repair, "bridge"};
    std::vector<Forward> jumps;
    std::map<std::string, Renaming> renamings;
    Words names;
    Words unproven;
    Words edits;
    for (const auto& [need, judgement] : candidates) {
        const Definition& target = judgement.matches[0];
        const Forward forward{std::string(need->name.text), std::string(target.symbol.name)};
        if (!target.file->image) {
            add_alias(finding.plan, forward);
        } else if (!judgement.needs_one_address) {
            jumps.push_back(forward);
        } else {
            for (const Binary* user : need->users) {
                renamings[user->path].caller = user;
                renamings[user->path].forwards.push_back(forward);
            }
        }
        names.emplace_back(identifier_of(need->name.text));
        if (!judgement.types_proven)
            unproven.push_back(names.back());
        finding.evidence.push_back(both_sides(evidence, *need, {target}));
        add_once(edits, judgement.permanent);
    }
    add_jumps(finding.plan, evidence, jumps);
    for (const auto& [path, renaming] : renamings)
        add_renamed_copy(finding.plan, evidence, *renaming.caller, renaming.forwards);
    finding.headline = "bridged " + some_of(names, 8);
    finding.evidence = shortened(finding.evidence);
    finding.permanent = join(shortened(edits, 3), "; ");
    if (!unproven.empty())
        finding.assumption = cat("both sides declare ", some_of(unproven),
                                 " with the same types; compile both with -g to have that checked");
    return finding;
}

} // namespace

Findings bridge_names(LinkEvidence& evidence) {
    std::vector<Candidate> candidates = find_candidates(evidence);
    refuse_what_cannot_be_built(evidence, candidates);
    Mismatches refused;
    for (const auto& [need, judgement] : candidates) {
        evidence.settle(*need);
        if (judgement.mismatch)
            refused.add(*judgement.mismatch, both_sides(evidence, *need, judgement.matches), *need);
    }
    Findings findings = refused.findings(evidence.state.verdict_on_fault(), "name-mismatch");
    std::erase_if(candidates,
                  [](const Candidate& candidate) { return candidate.judgement.mismatch.has_value(); });
    if (!candidates.empty())
        findings.push_back(bridge(evidence, candidates));
    return findings;
}

} // namespace cudacc
