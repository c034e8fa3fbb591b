// "cannot find -lname": the library lies in a folder that is not named, has only a versioned name
// or another distribution's, or has been retired.
#include "repair/link/evidence.h"
#include "repair/repairs.h"
#include "util/files.h"
#include "util/pattern.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

using Candidates = std::vector<const Binary*>;

// Where a project's library is likely to be when its -L is wrong or missing.
Words folders_nearby(const LinkEvidence& evidence) {
    Words folders{".", "lib", "lib64", folder_of(evidence.call.output)};
    for (const std::string& input : evidence.call.other_inputs)
        add_once(folders, folder_of(input));
    for (const std::string& folder : evidence.call.library_folders)
        for (const char* other : {"/lib", "/lib64", "/../lib", "/../lib64", "/.libs"})
            folders.push_back(tidy_path(folder + other));
    for (const std::string& folder : evidence.call.include_folders)
        append(folders, {folder, tidy_path(folder + "/../lib"), tidy_path(folder + "/../lib64")});
    append(folders, evidence.command.run_path);
    append(folders, evidence.call.library_path);
    return folders;
}

Candidates find_nearby(const LinkEvidence& evidence, const std::string& name, Linkage linkage) {
    Candidates found;
    for (const std::string& folder : folders_nearby(evidence)) {
        const Binary* library = evidence.search.in({folder}).find(name, linkage);
        const auto is_same = [&](const Binary* other) { return same_file(other->path, library->path); };
        if (library && !same_file(library->path, evidence.call.output) &&
            std::ranges::none_of(found, is_same))
            found.push_back(library);
    }
    return found;
}

// The usual one first.
Words all_names_of(const std::string& name) {
    Words all;
    for (const Words& names : library_tables().other_names)
        if (is_in(name, names))
            append(all, names);
    return all.empty() ? Words{name} : all;
}

Candidates find_elsewhere(LinkEvidence& evidence, const std::string& name, Linkage linkage) {
    const Family* family = family_of_library(name);
    Words folders = family ? evidence.families().folders_of(*family) : evidence.search.folders();
    append(folders, evidence.toolkit.library_folders);
    append(folders, evidence.toolkit.stub_folders);
    const LibrarySearch search = evidence.search.in(folders);
    if (const Binary* library = search.find(name, linkage))
        return {library};
    if (Candidates versions = linkage == Linkage::static_only ? Candidates{} : search.find_versioned(name);
        !versions.empty())
        return versions;
    for (const std::string& other : all_names_of(name))
        if (const Binary* library = search.find(other, linkage))
            return {library};
    return find_nearby(evidence, name, linkage);
}

std::string as_typed(const LinkItem& item) {
    return item.kind == Option::library ? "-l" + item.name : item.name;
}

// Those of every library: together they show that a whole folder is the wrong one.
Words skipped_files(LinkEvidence& evidence) {
    Words lines;
    for (const UnusableInput& input : evidence.resolution().unusable)
        for (const Binary* file : input.skipped)
            add_once(lines, cat(file->path, " is for another machine (", file->machine.multiarch(), ")"));
    return shortened(lines, 4);
}

Finding use(LinkEvidence& evidence, const UnusableInput& input, const Binary& library,
            const std::string& spelling, Plan plan) {
    Finding finding{Verdict::repair, "library-name", "", skipped_files(evidence)};
    const std::string typed = as_typed(input.item);
    if (spelling == typed) {
        finding.headline = cat("added ", join(added_words(plan, evidence.call.dialect)), " for ", typed);
    } else {
        finding.headline = cat("replaced ", typed, " with ", spelling);
        Words words = added_words(plan, evidence.call.dialect);
        words.push_back(spelling);
        finding.permanent = cat("write ", shell_command(words), " in place of ", typed);
        plan.replacements.push_back({input.item.kind, input.item.name, {spelling}});
    }
    finding.evidence.push_back(cat("the linker could not find ", typed, "; the library is ", library.path));
    finding.plan = std::move(plan);
    return finding;
}

Finding refuse(LinkEvidence& evidence, const UnusableInput& input, const std::string& name,
               const Candidates& candidates) {
    Finding finding{Verdict::refusal, "library-name", cat("cannot find ", as_typed(input.item)),
                    skipped_files(evidence)};
    const Words paths = mapped(candidates, &Binary::path);
    const Family* family = family_of_library(name);
    if (!family)
        family = family_of_library(all_names_of(name)[0]);
    if (!paths.empty())
        finding.evidence.push_back(cat("it could be ", some_of(paths, 6), ": name the one that you mean"));
    else if (family && !family->package.empty())
        finding.evidence.push_back(not_installed(
            *family, name.ends_with("_static") ? Linkage::static_only : linkage_in(input.item.state)));
    else
        finding.evidence.push_back(cat("no lib", name,
                                       " lies in the -L folders, the toolkit or near the inputs: build or "
                                       "install it, or add its folder with -L"));
    return finding;
}

Finding mend(LinkEvidence& evidence, const UnusableInput& input, const std::string& name) {
    const Linkage linkage =
        input.item.name.ends_with(".a") ? Linkage::static_only : linkage_in(input.item.state);
    const Candidates candidates = find_elsewhere(evidence, name, linkage);
    if (candidates.size() == 1) {
        Plan plan;
        std::string spelling = evidence.spell(*candidates[0], plan);
        if (spelling == as_typed(input.item) && plan.library_folders.empty())
            spelling = candidates[0]->path;
        if (spelling == "-l:lib" + name + ".a" && input.item.state.static_only)
            spelling = "-l" + name;
        return use(evidence, input, *candidates[0], spelling, plan);
    }
    for (const auto& [wildcard, fate] : library_tables().retired)
        if (candidates.empty() && matches(wildcard, name))
            return {.verdict = Verdict::repair,
                    .name = "library-name",
                    .headline = cat("dropped ", as_typed(input.item)),
                    .evidence = {cat("lib", name, " no longer exists: ", fate)},
                    .permanent = cat("remove ", as_typed(input.item)),
                    .plan = {.replacements = {{input.item.kind, input.item.name, {}}}}};
    return refuse(evidence, input, name, candidates);
}

} // namespace

Findings find_named_libraries(LinkEvidence& evidence) {
    Findings findings;
    if (evidence.state.linked)
        return findings;
    Words seen;
    bool lacks_file = false;
    for (const UnusableInput& input : evidence.resolution().unusable) {
        const std::string name =
            input.item.kind == Option::library ? input.item.name : library_name_of(input.item.name);
        // A path is the user's word for one file. Only a toolkit's may have moved with the toolkit.
        const Family* family = family_of_library(name);
        const bool may_move =
            input.item.kind == Option::library ||
            (family && family->kind == FamilyKind::toolkit && !contains(input.item.name, ".so."));
        // The value of an option that we do not know looks like a file too, so the linker must agree.
        lacks_file |= !may_move && contains(evidence.state.messages, input.item.name + ": ");
        if (!may_move || is_in(name, seen))
            continue;
        seen.push_back(name);
        if (!input.found)
            findings.push_back(mend(evidence, input, name));
        else if (evidence.linker == LinkerKind::lld) // the others pass over a file for another machine
            findings.push_back(use(evidence, input, *input.found, input.found->path, {}));
        // One at a time, so that a folder that serves several is added once.
        if (!findings.empty() && findings.back().is_repair())
            return {findings.back()};
    }
    // What is missing may be what defines the names.
    if (!findings.empty() || lacks_file)
        evidence.settle_all();
    return findings;
}

} // namespace cudacc
