// Adds the libraries that define what is unresolved, and repeats those that stand too early.
#include "repair/link/providers.h"
#include "repair/repairs.h"
#include "symbols/names.h"
#include "util/files.h"

#include <map>

namespace cudacc {
namespace {

struct Addition {
    Choice choice;
    std::vector<const Need*> needs;

    bool is_archive() const { return choice.file->archive.has_value(); }
    const Family* family() const { return family_of_library(library_name_of(choice.file->path)); }
};

// The project's libraries first, then the families in the table's order: each before what it needs.
template <class Item, class FamilyOf>
void sort_by_family(std::vector<Item>& items, FamilyOf family_of) {
    auto keyed = mapped(items, [&](const Item& item) { return std::pair(family_of(item), item); });
    std::ranges::stable_sort(keyed, std::less(), [](const auto& entry) { return entry.first; });
    std::ranges::transform(keyed, items.begin(), [](const auto& entry) { return entry.second; });
}

std::string why_it_was_missed(const Addition& addition, const std::string& spelling) {
    if (addition.is_archive())
        return cat(spelling, " stands before a file that needs it, and the linker reads an archive once");
    if (addition.choice.named->dropped)
        return cat(spelling, " stands before the files that need it, so --as-needed dropped it");
    return cat("only another library needs ", spelling, ", so --as-needed dropped it");
}

std::string cmake_name(const Addition& addition) {
    const std::string name = library_name_of(addition.choice.file->path);
    const Family* family = addition.family();
    if (family && !family->cmake.empty())
        return replace_all(family->cmake, "{}", name);
    return name.empty() ? addition.choice.file->path : name;
}

// A misspelt -l is a harmless -I, so the compiler says nothing of it.
Words capital_i_typos(const LinkEvidence& evidence, const Plan& plan) {
    Words typed;
    Words meant;
    for (const std::string& folder : evidence.call.include_folders) {
        for (const std::string& library : plan.libraries) {
            if (lower_case(library) == lower_case("-l" + folder) && !exists(folder)) {
                typed.push_back("-I" + folder);
                meant.push_back(library);
            }
        }
    }
    if (typed.empty())
        return {};
    const bool is_one = typed.size() == 1;
    return {cat(some_of(typed, 8),
                is_one ? " names an include folder that does" : " name include folders that do",
                " not exist: ", some_of(meant, 8), is_one ? " takes" : " take", " a lower-case L")};
}

// An archive that is missed again after a repair is part of a cycle, which only a group is sure to end.
void complete_cycle(LinkEvidence& evidence, std::vector<Addition>& additions) {
    const auto repeats_archive = [](const Addition& addition) {
        return addition.choice.named && addition.is_archive();
    };
    if (evidence.state.repairs.empty() || std::ranges::none_of(additions, repeats_archive))
        return;
    for (const NamedLibrary& library : evidence.resolution().libraries) {
        const auto is_it = [&](const Addition& addition) { return addition.choice.file == library.file; };
        if (library.file->archive && !library.item.state.whole_archive &&
            evidence.is_users_own(*library.file) && std::ranges::none_of(additions, is_it))
            additions.push_back({{library.file, &library}});
    }
}

Finding add(LinkEvidence& evidence, std::vector<Addition> additions) {
    complete_cycle(evidence, additions);
    sort_by_family(additions, [](const Addition& addition) { return addition.family(); });
    Finding finding{Verdict::repair, "missing-library"};
    Plan& plan = finding.plan;
    std::vector<const Need*> needs;
    Words spellings;
    Words reasons;
    for (const Addition& addition : additions) {
        const Binary& library = *addition.choice.file;
        const NamedLibrary* named = addition.choice.named;
        const bool is_named_by_path =
            named && named->item.kind == Option::input && is_in(library.path, evidence.call.other_inputs);
        spellings.push_back(is_named_by_path ? library.path : evidence.spell(library, plan));
        const bool only_for_libraries = std::ranges::none_of(addition.needs, &Need::from_object);
        (only_for_libraries && !library.archive ? plan.kept_libraries : plan.libraries)
            .push_back(spellings.back());
        // mold goes by a library's first mention.
        if (named && only_for_libraries && library.image)
            plan.replacements.push_back({named->item.kind, named->item.name, {}});
        if (named && !addition.needs.empty())
            reasons.push_back(why_it_was_missed(addition, spellings.back()));
        append(needs, addition.needs);
        finding.cmake_libraries.push_back(cmake_name(addition));
    }
    plan.grouped = std::ranges::count_if(additions, &Addition::is_archive) > 1;
    finding.headline = "added " + join(shortened(spellings, 12));
    finding.evidence = shortened(evidence.who_needs(needs), 3);
    append(finding.evidence, shortened(reasons, 4));
    append(finding.evidence, capital_i_typos(evidence, plan));
    return finding;
}

Finding refuse_to_choose(const LinkEvidence& evidence, const std::vector<const Binary*>& rivals,
                         const std::vector<const Need*>& needs) {
    const Words paths = mapped(rivals, [&](const Binary* rival) { return evidence.name_of(*rival); });
    Finding finding{Verdict::refusal, "several-providers", "more than one library could be meant",
                    shortened(evidence.who_needs(needs), 3)};
    finding.evidence.push_back(
        cat("each of ", some_of(paths, 6), " has a definition: name the right one with -l"));
    return finding;
}

} // namespace

Findings add_missing_libraries(LinkEvidence& evidence) {
    std::vector<const Need*> needs = evidence.needs();
    // Telltale names choose first.
    sort_by_family(needs, [](const Need* need) {
        const std::vector<const Family*> families = families_for_symbol(need->name.text);
        return families.empty() ? nullptr : families[0];
    });
    Providers providers(evidence);
    std::vector<Addition> additions;
    std::map<const Binary*, size_t> places;
    std::map<std::vector<const Binary*>, std::vector<const Need*>> contested;
    for (const Need* need : needs) {
        const Choice choice = providers.choose(*need);
        // A hidden name cannot come from a shared library.
        if (choice.file && !(need->hidden && choice.file->image)) {
            const auto [place, is_new] = places.try_emplace(choice.file, additions.size());
            if (is_new)
                additions.push_back({choice});
            additions[place->second].needs.push_back(need);
        } else if (!choice.rivals.empty()) {
            contested[choice.rivals].push_back(need);
        }
    }
    // A library that is added for another name may settle a contest, in the next round.
    if (!additions.empty())
        return {add(evidence, additions)};
    Findings findings;
    for (const auto& [rivals, wanted] : contested) {
        findings.push_back(refuse_to_choose(evidence, rivals, wanted));
        for (const Need* need : wanted)
            evidence.settle(*need);
    }
    return findings;
}

} // namespace cudacc
