// C code may call a function that is not declared, so a name that CUDA has removed gets past the
// compiler with a warning and turns up at the link.
#include "repair/bridge/forwarding.h"
#include "repair/explain/mismatches.h"
#include "repair/explain/project_files.h"
#include "repair/explain/wording.h"
#include "repair/link_evidence.h"
#include "repair/types/declared_names.h"
#include "source/name_uses.h"
#include "tables/removed_names.h"

namespace cudacc {
namespace {

// None if the source is unknown, or a macro may paste or quote the name.
std::vector<Place> places_to_rename(const LinkModel& link, const Binary& user, const std::string& name) {
    const Origin* origin = link.origins.untouched(user);
    if (!origin || may_be_pasted_or_quoted(link.origins.unit(*origin), name))
        return {};
    return uses_of(link.origins.unit(*origin), {name});
}

Lasting renaming_in_sources(const LinkModel& link, const Needs& needs, const std::vector<Forward>& names) {
    SourceEdits edits;
    for (size_t i = 0; i < needs.size(); i++) {
        for (const Binary* user : needs[i]->users) {
            const std::vector<Place> places = places_to_rename(link, *user, names[i].from);
            if (places.empty())
                return Advice{
                    fmt::format("write {} in place of {} in the source", names[i].to, names[i].from), true};
            for (const Place& place : places)
                edits.emplace_back(RenameAt{place, names[i].from, names[i].to});
        }
    }
    return edits;
}

Assessment assess_successor(const LinkModel& link, const DeclaredNames& declared, const Need& need,
                            const std::string& successor) {
    const Provider provider = link.families.find(HashedName(successor), Linkage::prefer_shared);
    if (!provider.file)
        return {};
    return declared.against_family(need, *provider.family, *provider.file, successor, false);
}

} // namespace

Findings bridge_renamed_calls(const LinkEvidence& evidence) {
    Finding finding{.verdict = Verdict::repair, .topic = Topic::renamed_name, .plan = {Phase::link}};
    const ProjectFiles project(evidence.link, evidence.needs);
    const DeclaredNames declared(evidence.link);
    Mismatches refused;
    std::vector<Forward> jumps;
    Needs bridged;
    Strings pairs;
    for (const Need* need : evidence.needs) {
        const RenamedName* row = find_first(removed_name_tables().renamed, [&](const RenamedName& other) {
            return other.old_name == need->name.text;
        });
        if (!row || !row->is_function || !need->from_object || !can_write_jumps(evidence.link) ||
            !project.defining(*need).empty())
            continue;
        const Assessment assessment = assess_successor(evidence.link, declared, *need, row->new_name);
        if (assessment.grade == Grade::contradicted) {
            refused.add({"the toolkit's new name for the function does not fit the call", assessment.advice},
                        *need, [&] {
                            return fmt::format("{}; {} has replaced it, but {}",
                                               describe_use(evidence.link, *need), row->new_name,
                                               assessment.objection);
                        });
            continue;
        }
        if (assessment.grade == Grade::assumed)
            finding.assumption = fmt::format("{} is the toolkit's: {}", row->old_name, assessment.objection);
        jumps.push_back({row->old_name, row->new_name});
        bridged.push_back(need);
        pairs.push_back(fmt::format("{} to {}", row->old_name, row->new_name));
    }
    Findings findings = refused.findings(verdict_on_fault(evidence.last_link), Topic::wrong_provider);
    if (jumps.empty())
        return findings;
    GeneratedFiles files = evidence.generated_files();
    add_jumps(finding.plan, evidence.link, jumps, files);
    finding.headline = "forwarded " + some_of(pairs, 6);
    finding.reasons = who_needs(evidence.link, bridged);
    finding.reasons.emplace_back("the toolkit has dropped the old name; the new one means the same");
    finding.lasting = renaming_in_sources(evidence.link, bridged, jumps);
    finding.symbols = symbols_of(bridged);
    findings.push_back(finding);
    return findings;
}

} // namespace cudacc
