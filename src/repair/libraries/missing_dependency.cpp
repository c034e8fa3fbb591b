// A shared library in the link needs another that the linker does not find. The usual one is the
// driver: a build machine has only its stub, which is named libcuda.so and not libcuda.so.1.
#include "repair/explain/wording.h"
#include "repair/libraries/library_naming.h"
#include "repair/libraries/other_bindings.h"

namespace cudacc {
namespace {

LibrarySearch wider_search(const LinkEvidence& evidence, const Binary& user) {
    Strings folders = evidence.link.search.folders();
    folders.push_back(folder_of(user.path));
    append(folders, evidence.link.toolkit.library_folders);
    append(folders, evidence.link.toolkit.stub_folders);
    return evidence.link.search.in(folders);
}

Finding supply_dependency(const LinkEvidence& evidence, const MissingDependency& missing) {
    const LibrarySearch search = wider_search(evidence, *missing.user);
    const std::string lack =
        fmt::format("{} needs {}", name_of(evidence.link, *missing.user), missing.soname);
    const Binary* unversioned = search.find(library_name_of(missing.soname));
    for (const Binary* library : {unversioned, search.find_file(missing.soname)}) {
        if (!library || !library->image || library->soname() != missing.soname)
            continue;
        Plan plan{Phase::link};
        const std::string name = name_for_linker(evidence, *library, plan);
        plan.add(AddLibraries{{name}, AddLibraries::kept});
        const Finding repair{
            .verdict = Verdict::repair,
            .topic = Topic::missing_library,
            .headline = "added " + name,
            .reasons = {fmt::format("{}, which the linker could not find; it is {}", lack, library->path)},
            .plan = plan};
        return with_other_bindings_checked(evidence, {library}, repair);
    }
    Finding refusal{Verdict::refusal, Topic::missing_dependency, lack + ", which is not installed"};
    if (unversioned && unversioned->image)
        refusal.reasons.push_back(
            fmt::format("{} is another version, and cannot stand in for it", unversioned->soname()));
    refusal.reasons.push_back(
        fmt::format("install {}, or get a {} that was built for this machine's libraries", missing.soname,
                    file_name(missing.user->path)));
    return refusal;
}

} // namespace

Findings supply_dependencies(const LinkEvidence& evidence) {
    Findings findings;
    if (evidence.linked())
        return findings;
    // A missing dependency fails the link only if its user is left with unresolved names.
    for (const MissingDependency& missing : evidence.link.resolution().missing_dependencies) {
        const Needs needs =
            filtered(evidence.needs, [&](const Need* need) { return is_in(missing.user, need->users); });
        if (needs.empty())
            continue;
        findings.push_back(supply_dependency(evidence, missing));
        append(findings.back().symbols, symbols_of(needs));
    }
    return findings;
}

} // namespace cudacc
