// Adds the libraries that define what is unresolved, and repeats those that stand too early.
//
// A library is chosen for each name (link/providers.h), and the evidence for that choice is weighed
// (library_evidence.h). One round adds only a part of them, so that the next sees what those bring with them:
// proven ones before assumed ones, and the project's before installed ones.
#include "link/providers.h"
#include "repair/explain/mismatches.h"
#include "repair/explain/wording.h"
#include "repair/libraries/library_additions.h"
#include "repair/libraries/library_evidence.h"
#include "repair/libraries/library_naming.h"
#include "repair/libraries/library_order.h"
#include "repair/libraries/other_bindings.h"
#include "repair/types/callers.h"
#include "repair/types/own_libraries.h"

#include <set>

namespace cudacc {
namespace {

// What the unresolved names come to.
struct LibraryChoices {
    WantedLibraries wanted;
    // Names that several unrelated libraries define, by those libraries.
    std::map<std::vector<const Binary*>, Needs> ambiguous;
    Mismatches contradicted;
    std::set<const Binary*> ruled_out;
};

const Family* first_family_for(const Need* need) {
    const std::vector<const Family*> families = families_for_symbol(need->name.text);
    return families.empty() ? nullptr : families[0];
}

// No source declares these: the compiler writes the calls.
bool is_compilers_name(const Need& need) {
    return need.name.text.starts_with('_') || need.name.text.starts_with("GOMP_");
}

// Where a library of the project's and an installed one both have the name, the callers' declarations may
// tell.
Choice choose_with_declarations(const LinkModel& link, Providers& providers, const Need& need) {
    Choice choice = providers.choose(need);
    std::vector<const Binary*> own = providers.in_project(need);
    if (own.empty() || choice.file == own[0] || !link.is_users_own(*own[0]))
        return choice;
    const Binary* other = choice.file;
    if (!choice.rivals.empty())
        other = choice.rivals.back();
    if (!other || link.is_users_own(*other) || mention_of(link, *other))
        return choice;
    if (own.size() == 1 && means_own_library(link, need, *own[0], *other))
        return {.file = own[0], .is_from_project = true};
    // Even a name that C reserves, such as trunc, is then the installed library's only if its header says so.
    if (choice.family && !is_compilers_name(need) && !is_declared_by_installed_header(link, need)) {
        own.push_back(other);
        return {.rivals = own};
    }
    return choice;
}

WantedLibrary& entry_for(const LinkModel& link, const Binary& library, WantedLibraries& wanted) {
    for (WantedLibrary& entry : wanted)
        if (entry.file == &library)
            return entry;
    wanted.push_back({&library, mention_of(link, library)});
    return wanted.back();
}

LibraryChoices choose_libraries(const LinkEvidence& evidence) {
    const LinkModel& link = evidence.link;
    Needs needs = evidence.needs;
    sort_by_family(needs, first_family_for);
    Providers providers(link, needs, evidence.last_link);
    const LibraryEvidence library_evidence(link, needs, libraries_added_earlier(evidence));
    LibraryChoices choices;
    for (const Need* need : needs) {
        const Choice choice = choose_with_declarations(link, providers, *need);
        if (!choice.rivals.empty())
            choices.ambiguous[choice.rivals].push_back(need);
        // A hidden name cannot come from a shared library.
        if (!choice.file || (need->hidden && choice.file->image))
            continue;
        const Assessment assessment = library_evidence.assess(*need, choice);
        if (assessment.grade == Grade::contradicted) {
            choices.contradicted.add({k_may_not_be_meant, assessment.advice}, *need, [&] {
                return describe_objection(link, *need, *choice.file, assessment);
            });
            choices.ruled_out.insert(choice.file);
            continue;
        }
        WantedLibrary& entry = entry_for(link, *choice.file, choices.wanted);
        entry.needs.push_back(need);
        if (assessment.grade == Grade::assumed) {
            entry.assumed.push_back(need);
            entry.doubt = assessment.objection;
        }
    }
    return choices;
}

// A library that is added for one name would also take the name that it must not have. Returns the names that
// those libraries were wanted for.
Needs drop_ruled_out(LibraryChoices& choices) {
    const auto is_ruled_out = [&](const WantedLibrary& library) {
        return choices.ruled_out.contains(library.file);
    };
    Needs needs;
    for (const WantedLibrary& library : take_if(choices.wanted, is_ruled_out))
        append(needs, library.needs);
    return needs;
}

// Likewise, adding one of several rivals would choose between them.
void drop_rivals(LibraryChoices& choices) {
    for (auto& entry : choices.ambiguous) {
        const std::vector<const Binary*>& rivals = entry.first;
        const auto is_rival = [&](const WantedLibrary& library) {
            return library.family() && is_in(library.file, rivals);
        };
        for (const WantedLibrary& library : take_if(choices.wanted, is_rival))
            append(entry.second, library.needs);
    }
}

Finding refuse_to_choose(const LinkEvidence& evidence, const std::vector<const Binary*>& rivals,
                         const Needs& needs) {
    const Strings paths = mapped(rivals, [&](const Binary* rival) { return name_of(evidence.link, *rival); });
    Finding finding{.verdict = verdict_on_fault(evidence.last_link),
                    .topic = Topic::several_providers,
                    .headline = "more than one library could be meant",
                    .reasons = who_needs(evidence.link, needs),
                    .symbols = symbols_of(needs)};
    finding.reasons.push_back(
        fmt::format("each of {} has a definition: name the right one with -l", some_of(paths, 6)));
    return finding;
}

// The repair, or a refusal if the libraries would also bind other names, and wrongly.
Finding add_with_checks(const LinkEvidence& evidence, WantedLibraries wanted) {
    complete_cycle(evidence, wanted);
    const std::vector<const Binary*> libraries = mapped(wanted, &WantedLibrary::file);
    Finding repair = with_other_bindings_checked(evidence, libraries, adding_libraries(evidence, wanted));
    if (!repair.is_repair())
        return repair;
    return with_order_settled(evidence, libraries, std::move(repair));
}

// What the project's libraries need has a say in which installed ones are right.
WantedLibraries own_ones_first(const LinkModel& link, WantedLibraries wanted) {
    WantedLibraries own =
        filtered(wanted, [&](const WantedLibrary& library) { return link.is_users_own(*library.file); });
    if (own.empty())
        return wanted;
    return own;
}

} // namespace

Findings add_missing_libraries(const LinkEvidence& evidence) {
    if (evidence.needs.empty())
        return {};
    LibraryChoices choices = choose_libraries(evidence);
    Findings findings =
        choices.contradicted.findings(verdict_on_fault(evidence.last_link), Topic::wrong_provider);
    if (!findings.empty())
        append(findings[0].symbols, symbols_of(drop_ruled_out(choices)));
    drop_rivals(choices);
    // Proven ones go first and alone, so that strict mode can still take them.
    const WantedLibraries proven = filtered(choices.wanted, &WantedLibrary::is_proven);
    if (!proven.empty())
        return {add_with_checks(evidence, own_ones_first(evidence.link, proven))};
    if (!choices.wanted.empty())
        findings.push_back(add_with_checks(evidence, own_ones_first(evidence.link, choices.wanted)));
    for (const auto& [rivals, needs] : choices.ambiguous)
        findings.push_back(refuse_to_choose(evidence, rivals, needs));
    return findings;
}

} // namespace cudacc
