// A shared library in the link needs another that the linker does not find. The usual one is the
// driver: a build machine has only its stub, which is named libcuda.so and not libcuda.so.1.
#include "repair/link/evidence.h"
#include "repair/repairs.h"
#include "util/files.h"

namespace cudacc {
namespace {

LibrarySearch wider_search(const LinkEvidence& evidence, const Binary& user) {
    Words folders = evidence.search.folders();
    folders.push_back(folder_of(user.path));
    append(folders, evidence.toolkit.library_folders);
    append(folders, evidence.toolkit.stub_folders);
    return evidence.search.in(folders);
}

Finding mend(const LinkEvidence& evidence, const MissingDependency& missing) {
    const LibrarySearch search = wider_search(evidence, *missing.user);
    const std::string lack = cat(evidence.name_of(*missing.user), " needs ", missing.soname);
    const Binary* unversioned = search.find(library_name_of(missing.soname));
    for (const Binary* library : {unversioned, search.find_file(missing.soname)}) {
        if (!library || !library->image || library->soname() != missing.soname)
            continue;
        Plan plan;
        plan.kept_libraries = {evidence.spell(*library, plan)};
        return {.verdict = Verdict::repair,
                .name = "missing-library",
                .headline = "added " + plan.kept_libraries[0],
                .evidence = {cat(lack, ", which the linker could not find; it is ", library->path)},
                .plan = plan};
    }
    Finding refusal{Verdict::refusal, "missing-dependency", lack + ", which is not installed"};
    if (unversioned && unversioned->image)
        refusal.evidence.push_back(
            cat(unversioned->soname(), " is another version, and cannot stand in for it"));
    refusal.evidence.push_back(cat("install ", missing.soname, ", or get a ", file_name(missing.user->path),
                                   " that was built for this machine's libraries"));
    return refusal;
}

} // namespace

Findings supply_dependencies(LinkEvidence& evidence) {
    Findings findings;
    if (evidence.state.linked)
        return findings;
    // A missing dependency fails the link only if its user is left with unresolved names.
    const std::vector<const Need*> needs = evidence.needs();
    for (const MissingDependency& missing : evidence.resolution().missing_dependencies) {
        bool matters = false;
        for (const Need* need : needs) {
            if (is_in(missing.user, need->users)) {
                matters = true;
                evidence.settle(*need);
            }
        }
        if (matters)
            findings.push_back(mend(evidence, missing));
    }
    return findings;
}

} // namespace cudacc
