#include "repair/libraries/other_bindings.h"

#include "link/providers.h"
#include "repair/explain/wording.h"
#include "repair/libraries/library_additions.h"
#include "repair/libraries/library_evidence.h"
#include "repair/libraries/library_naming.h"
#include "repair/types/callers.h"

namespace cudacc {
namespace {

// A name, and the library that the linker will take it from.
struct OtherBinding {
    Need need;
    Choice choice;
};

using OtherBindings = std::vector<OtherBinding>;

// Also the names that an earlier pass has refused to repair, which are no longer among the evidence's needs.
OtherBindings bindings_of_unresolved(const LinkModel& link, const std::vector<const Binary*>& libraries,
                                     const Strings& symbols) {
    const std::unordered_set<std::string_view> weighed(symbols.begin(), symbols.end());
    OtherBindings bindings;
    for (const Need& need : link.resolution().unresolved) {
        if (!need.from_object || weighed.contains(need.name.text))
            continue;
        for (const Binary* library : libraries)
            if (link.search.provides(*library, need.name))
                bindings.push_back({need, {library}});
    }
    return bindings;
}

// A repair's libraries come before libc, so a member that has one of libc's names is taken.
Resolution resolve_with(const LinkModel& link, const std::vector<const Binary*>& libraries) {
    std::vector<LinkItem> group{{Option::start_group, ""}};
    for (const Binary* library : libraries)
        group.push_back({Option::input, library->path});
    group.push_back({Option::end_group, ""});

    LinkCommand command = link.command;
    const auto libc = std::ranges::find_if(
        command.items, [](const LinkItem& item) { return item.kind == Option::library && item.name == "c"; });
    command.items.insert(libc, group.begin(), group.end());
    return resolve(command, link.search, link.linker);
}

// What the user's objects that are only in `after` refer to.
std::vector<Need> references_of_new_members(const LinkModel& link, const Resolution& after) {
    const std::unordered_set<const Binary*> before(link.resolution().objects.begin(),
                                                   link.resolution().objects.end());
    std::map<std::string_view, std::vector<const Binary*>> users;
    for (const Binary* member : after.objects) {
        if (before.contains(member) || !link.is_users_own(*member))
            continue;
        for (const Symbol& symbol : member->object->symbols())
            if (!symbol.defined && symbol.binding == Binding::global)
                users[symbol.name].push_back(member);
    }
    for (const Need& need : after.unresolved)
        users.erase(need.name.text);
    return mapped(users, [](const auto& entry) { return Need{HashedName(entry.first), entry.second, true}; });
}

// Null if the name comes from an object that the command names, or from the linker.
const Binary* library_resolving(const LinkModel& link, const Resolution& after, const HashedName& name) {
    for (const Binary* object : after.objects) {
        if (!object->defines(name))
            continue;
        if (object->member_name.empty())
            return nullptr;
        return &link.search.binaries().open(object->path);
    }
    for (const NamedLibrary& library : after.libraries)
        if (library.file->image && !library.dropped && library.file->defines(name))
            return library.file;
    return nullptr;
}

// A reference that stays unresolved is weighed in the next round.
OtherBindings bindings_of_new_members(const LinkModel& link, const std::vector<const Binary*>& libraries) {
    const auto is_own_archive = [&](const Binary* library) {
        return !library->image && link.is_users_own(*library);
    };
    if (std::ranges::none_of(libraries, is_own_archive))
        return {};
    const Resolution after = resolve_with(link, libraries);
    OtherBindings bindings;
    for (Need& need : references_of_new_members(link, after)) {
        const Binary* library = library_resolving(link, after, need.name);
        if (!library)
            continue;
        // A reference within one archive is the same in any link.
        std::erase_if(need.users, [&](const Binary* user) { return user->path == library->path; });
        const bool is_new = link.is_users_own(*library) && !mention_of(link, *library);
        bindings.push_back({need, {.file = library, .is_from_project = is_new}});
    }
    return bindings;
}

// libc's getline also satisfies a call that means the project's own, whose library nothing then brings in.
Assessment against_own_namesake(const LinkModel& link, const Providers& providers,
                                const OtherBinding& binding) {
    const Need& need = binding.need;
    if (link.is_users_own(*binding.choice.file))
        return {};
    for (const Binary* library : providers.in_project(need))
        if (link.is_users_own(*library) && is_declared_by_hand(link, need) &&
            !may_be_from_installed_header(link, need))
            return not_proven(fmt::format("so does {}", name_of(link, *library)));
    return {};
}

} // namespace

Finding with_other_bindings_checked(const LinkEvidence& evidence, const std::vector<const Binary*>& libraries,
                                    Finding repair) {
    const LinkModel& link = evidence.link;
    OtherBindings bindings = bindings_of_new_members(link, libraries);
    append(bindings, bindings_of_unresolved(link, libraries, repair.symbols));
    const Needs needs = mapped(bindings, [](const OtherBinding& binding) { return &binding.need; });
    const LibraryEvidence library_evidence(link, needs, libraries_added_earlier(evidence));
    const Providers providers(link, needs, evidence.last_link);
    std::optional<std::string> doubt;
    for (const OtherBinding& binding : bindings) {
        const auto& [need, choice] = binding;
        Assessment assessment = library_evidence.assess(need, choice);
        keep_worse(assessment, against_own_namesake(link, providers, binding));
        if (assessment.grade == Grade::contradicted) {
            repair.symbols.emplace_back(need.name.text);
            return {.verdict = verdict_on_fault(evidence.last_link),
                    .topic = Topic::wrong_provider,
                    .headline = k_may_not_be_meant,
                    .reasons = {describe_objection(link, need, *choice.file, assessment), assessment.advice},
                    .symbols = repair.symbols};
        }
        if (assessment.grade == Grade::assumed && !doubt)
            doubt = describe_objection(link, need, *choice.file, assessment);
    }
    if (doubt)
        add_assumption(repair, "this call is right: " + *doubt);
    return repair;
}

} // namespace cudacc
