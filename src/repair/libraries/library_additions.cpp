#include "repair/libraries/library_additions.h"

#include "repair/explain/wording.h"
#include "repair/libraries/library_naming.h"

namespace cudacc {
namespace {

std::string why_it_was_missed(const WantedLibrary& library, const std::string& name) {
    if (library.is_archive())
        return name + " comes before a file that needs it, and the linker reads an archive once";
    if (library.mention->dropped)
        return name + " comes before the files that need it, so --as-needed dropped it";
    return fmt::format("only another library needs {}, so --as-needed dropped it", name);
}

std::string cmake_name(const WantedLibrary& library) {
    std::string name = library_name_of(library.file->path);
    const Family* family = library.family();
    if (family && !family->cmake.empty())
        return replace_all(family->cmake, "{}", name);
    if (name.empty())
        return library.file->path;
    return name;
}

// -Iglut in place of -lglut is harmless to the compiler, so it says nothing.
Strings capital_i_typos(const LinkModel& link, const Strings& libraries) {
    System& system = link.system();
    Strings typed;
    Strings meant;
    for (const std::string& folder : link.call.include_folders) {
        for (const std::string& library : libraries) {
            if (lower_case(library) == lower_case("-l" + folder) && !system.exists(folder)) {
                typed.push_back("-I" + folder);
                meant.push_back(library);
            }
        }
    }
    if (typed.empty())
        return {};
    if (typed.size() == 1)
        return {fmt::format("{} names an include folder that does not exist: {} takes a lower-case L",
                            typed[0], meant[0])};
    return {fmt::format("{} name include folders that do not exist: {} take a lower-case L",
                        some_of(typed, 8), some_of(meant, 8))};
}

std::optional<std::string> assumption_of(const WantedLibraries& wanted) {
    Strings parts;
    Strings doubts;
    for (const WantedLibrary& library : wanted) {
        if (library.is_proven())
            continue;
        parts.push_back(fmt::format("the {} of {}", some_of(mapped(symbols_of(library.assumed), demangled)),
                                    file_name(library.file->path)));
        add_once(doubts, library.doubt);
    }
    if (parts.empty())
        return std::nullopt;
    return fmt::format("you mean {}: {}", some_of(parts), join(shortened(doubts, 2), "; "));
}

std::string name_to_add(const LinkEvidence& evidence, const WantedLibrary& library, Plan& plan) {
    const bool is_named_by_path = library.mention && library.mention->item.kind == Option::input &&
                                  is_in(library.file->path, evidence.link.call.inputs.prebuilt);
    if (is_named_by_path)
        return library.file->path;
    return name_for_linker(evidence, *library.file, plan);
}

} // namespace

void add_assumption(Finding& finding, const std::string& assumption) {
    if (finding.assumption)
        *finding.assumption += ", and that " + assumption;
    else
        finding.assumption = assumption;
}

void complete_cycle(const LinkEvidence& evidence, WantedLibraries& wanted) {
    const auto is_repeated_archive = [](const WantedLibrary& library) {
        return library.mention && library.is_archive();
    };
    if (evidence.repairs.empty() || std::ranges::none_of(wanted, is_repeated_archive))
        return;
    for (const NamedLibrary& library : evidence.link.resolution().libraries)
        if (library.file->archive && !library.item.state.whole_archive &&
            evidence.link.is_users_own(*library.file) && !is_in(library.file, wanted, &WantedLibrary::file))
            wanted.push_back({library.file, &library});
}

Finding adding_libraries(const LinkEvidence& evidence, WantedLibraries wanted) {
    sort_by_family(wanted, &WantedLibrary::family);
    Finding finding{.verdict = Verdict::repair, .topic = Topic::missing_library, .plan = {Phase::link}};
    AddLibraries plain{{}, AddLibraries::plain};
    AddLibraries kept{{}, AddLibraries::kept};
    if (std::ranges::count_if(wanted, &WantedLibrary::is_archive) > 1)
        plain.manner = AddLibraries::grouped;
    Needs needs;
    Strings names;
    Strings reasons;
    for (const WantedLibrary& library : wanted) {
        const NamedLibrary* mention = library.mention;
        const std::string name = name_to_add(evidence, library, finding.plan);
        names.push_back(name);
        const bool only_for_libraries = std::ranges::none_of(library.needs, &Need::from_object);
        if (only_for_libraries && !library.is_archive())
            kept.names.push_back(name);
        else
            plain.names.push_back(name);
        // mold goes by a library's first mention.
        if (mention && only_for_libraries && library.file->image)
            finding.plan.add(ReplaceArgument{mention->item.kind, mention->item.name, {}});
        if (mention && !library.needs.empty())
            reasons.push_back(why_it_was_missed(library, name));
        append(needs, library.needs);
        finding.cmake_libraries.push_back(cmake_name(library));
    }
    for (const AddLibraries& libraries : {plain, kept})
        if (!libraries.names.empty())
            finding.plan.add(libraries);
    finding.headline = "added " + join(shortened(names, 12));
    finding.reasons = who_needs(evidence.link, needs);
    append(finding.reasons, shortened(reasons, 4));
    append(finding.reasons, capital_i_typos(evidence.link, plain.names));
    finding.assumption = assumption_of(wanted);
    finding.symbols = symbols_of(needs);
    return finding;
}

} // namespace cudacc
