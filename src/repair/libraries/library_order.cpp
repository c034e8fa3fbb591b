#include "repair/libraries/library_order.h"

#include "repair/libraries/library_additions.h"
#include "repair/libraries/library_naming.h"
#include "repair/types/own_libraries.h"
#include "symbol/names.h"

namespace cudacc {
namespace {

struct Rivals {
    const Binary* own;
    const Binary* installed;
};

struct ContestedName {
    Need need;
    const Binary* own;
    // Proven if the callers' declarations show that the user's is meant.
    Assessment assessment;
};

using RivalsByName = std::unordered_map<std::string_view, Rivals>;

RivalsByName names_at_risk(const LinkModel& link, const std::vector<const Binary*>& added) {
    std::vector<const Binary*> installed;
    for (const NamedLibrary& library : link.resolution().libraries)
        if (!link.is_users_own(*library.file) && !library.dropped)
            installed.push_back(library.file);
    RivalsByName names;
    // An installed library may take the name if it is among the first `rival_count`.
    const auto note = [&](const Binary& own, size_t rival_count) {
        link.search.for_each_provided(own, [&](std::string_view name) {
            const HashedName hashed(name);
            for (size_t i = 0; i < rival_count; i++)
                if (link.search.provides(*installed[i], hashed))
                    names.emplace(name, Rivals{&own, installed[i]});
        });
    };
    size_t earlier = 0;
    for (const NamedLibrary& library : link.resolution().libraries) {
        const bool is_read_in_time = library.file->image && !library.dropped;
        if (!link.is_users_own(*library.file))
            earlier += !library.dropped;
        else if (is_read_in_time)
            note(*library.file, earlier);
        else
            note(*library.file, installed.size());
    }
    for (const Binary* library : added)
        if (link.is_users_own(*library))
            note(*library, installed.size());
    return names;
}

Assessment assess_rivals(const LinkModel& link, const Need& need, const Rivals& rivals) {
    if (fits_own_library(link, need, *rivals.own))
        return {};
    const std::string both = fmt::format("{} has one, and so has another library", rivals.own->path);
    if (kinds_differ(link, need, *rivals.own) || kinds_differ(link, need, *rivals.installed))
        return contradiction(both + "; one is a variable and the other a function", "rename yours");
    return not_proven(both);
}

// The names that the objects use, and that the order of the libraries may keep from the user's.
std::vector<ContestedName> contested_names(const LinkModel& link, const std::vector<const Binary*>& added) {
    RivalsByName names = names_at_risk(link, added);
    for (const Need& need : link.resolution().unresolved)
        names.erase(need.name.text);
    if (names.empty())
        return {};
    std::map<std::string_view, std::vector<const Binary*>> users;
    for (const Binary* object : link.resolution().objects) {
        for (const Symbol& symbol : object->object->symbols()) {
            if (symbol.defined)
                names.erase(symbol.name);
            else if (symbol.binding == Binding::global && names.contains(symbol.name))
                users[symbol.name].push_back(object);
        }
    }
    std::vector<ContestedName> contested;
    for (const auto& [name, objects] : users) {
        if (!names.contains(name))
            continue;
        const Need need{HashedName(name), objects, true};
        contested.push_back({need, names.at(name).own, assess_rivals(link, need, names.at(name))});
    }
    return contested;
}

// The linker takes a name from the first library that has it, and from an archive only what is wanted by
// then.
void put_first(const LinkEvidence& evidence, const std::vector<ContestedName>& names, Finding& finding) {
    Strings words;
    Strings libraries;
    for (const ContestedName& name : names) {
        words.push_back(fmt::format("--undefined={}", name.need.name.text));
        add_once(libraries, name_for_linker(evidence, *name.own, finding.plan));
    }
    append(words, {"--push-state", "--no-as-needed"});
    append(words, libraries);
    words.emplace_back("--pop-state");
    finding.plan.add(AddOptions{words, Tool::linker, true});
    finding.lasting = Advice{
        fmt::format("name every library after the objects, and {} before the others", some_of(libraries)),
        true};
    finding.reasons.push_back(
        fmt::format("{} also goes first, so that its {} is taken and not an installed library's",
                    some_of(libraries), demangled(names[0].need.name.text)));
}

} // namespace

Finding with_order_settled(const LinkEvidence& evidence, const std::vector<const Binary*>& libraries,
                           Finding repair) {
    const std::vector<ContestedName> names = contested_names(evidence.link, libraries);
    if (names.empty())
        return repair;
    const ContestedName& worst =
        *std::ranges::max_element(names, {}, [](const ContestedName& name) { return name.assessment.grade; });
    const std::string name = demangled(worst.need.name.text);
    if (worst.assessment.grade == Grade::contradicted)
        return {.verdict = verdict_on_fault(evidence.last_link),
                .topic = Topic::several_providers,
                .headline = fmt::format("more than one library has {}", name),
                .reasons = {worst.assessment.objection, worst.assessment.advice},
                .symbols = repair.symbols};
    if (worst.assessment.grade == Grade::assumed)
        add_assumption(repair, fmt::format("the linker takes the {} that you mean: {}", name,
                                           worst.assessment.objection));
    else
        put_first(evidence, names, repair);
    return repair;
}

} // namespace cudacc
