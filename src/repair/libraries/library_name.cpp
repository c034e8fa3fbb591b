// "cannot find -lname": the library lies in a folder that is not named, has only a versioned name
// or another distribution's, or has been retired.
#include "finding/executor.h"
#include "link/providers.h"
#include "repair/explain/wording.h"
#include "repair/libraries/library_age.h"
#include "repair/libraries/library_evidence.h"
#include "repair/libraries/library_naming.h"
#include "repair/types/callers.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

using Candidates = std::vector<const Binary*>;

// Where a project's library is likely to be when its -L is wrong or missing.
Strings folders_nearby(const LinkEvidence& evidence) {
    System& system = evidence.system();
    Strings folders{".", "lib", "lib64", folder_of(evidence.link.call.output)};
    for (const std::string& input : evidence.link.call.inputs.prebuilt)
        add_once(folders, folder_of(input));
    for (const std::string& folder : evidence.link.call.library_folders)
        for (const char* other : {"/lib", "/lib64", "/../lib", "/../lib64", "/.libs"})
            folders.push_back(system.tidy_path(folder + other));
    for (const std::string& folder : evidence.link.call.include_folders)
        append(folders,
               {folder, system.tidy_path(folder + "/../lib"), system.tidy_path(folder + "/../lib64")});
    append(folders, evidence.link.command.run_path);
    append(folders, evidence.link.call.library_path);
    return folders;
}

Candidates find_nearby(const LinkEvidence& evidence, const std::string& name, Linkage linkage) {
    System& system = evidence.system();
    Candidates found;
    for (const std::string& folder : folders_nearby(evidence)) {
        const Binary* library = evidence.link.search.in({folder}).find(name, linkage);
        if (library && !system.same_file(library->path, evidence.link.call.output) &&
            !system.is_among(library->path, mapped(found, &Binary::path)))
            found.push_back(library);
    }
    return found;
}

// The usual one first.
Strings all_names_of(const std::string& name) {
    Strings all;
    for (const Strings& names : library_tables().other_names)
        if (is_in(name, names))
            append(all, names);
    if (all.empty())
        return {name};
    return all;
}

Candidates find_elsewhere(const LinkEvidence& evidence, const std::string& name, Linkage linkage) {
    Strings folders = evidence.link.search.folders();
    if (const Family* family = family_of_library(name))
        folders = evidence.link.families.folders_of(*family);
    append(folders, evidence.link.toolkit.library_folders);
    append(folders, evidence.link.toolkit.stub_folders);
    const LibrarySearch search = evidence.link.search.in(folders);
    if (const Binary* library = search.find(name, linkage))
        return {library};
    if (linkage != Linkage::static_only) {
        Candidates versions = search.find_versioned(name);
        if (!versions.empty())
            return versions;
    }
    for (const std::string& other : all_names_of(name))
        if (const Binary* library = search.find(other, linkage))
            return {library};
    return find_nearby(evidence, name, linkage);
}

std::string as_typed(const LinkItem& item) {
    if (item.kind == Option::library)
        return "-l" + item.name;
    return item.name;
}

std::string library_wanted_by(const LinkItem& item) {
    if (item.kind == Option::library)
        return item.name;
    return library_name_of(item.name);
}

Linkage linkage_wanted_by(const LinkItem& item) {
    if (item.name.ends_with(".a"))
        return Linkage::static_only;
    return linkage_in(item.state);
}

// Those of every library: together they show that a whole folder is the wrong one.
Strings skipped_files(const LinkEvidence& evidence) {
    Strings lines;
    for (const UnusableInput& input : evidence.link.resolution().unusable)
        for (const Binary* file : input.skipped)
            add_once(lines,
                     fmt::format("{} is for another machine ({})", file->path, file->machine.multiarch()));
    return shortened(lines, 4);
}

Finding use_found_library(const LinkEvidence& evidence, const UnusableInput& input, const Binary& library,
                          const std::string& written, Plan plan) {
    Finding finding{Verdict::repair, Topic::library_name, "", skipped_files(evidence)};
    const std::string typed = as_typed(input.item);
    if (written == typed) {
        finding.headline =
            fmt::format("added {} for {}", join(added_words(plan, evidence.link.call.dialect)), typed);
    } else {
        finding.headline = fmt::format("replaced {} with {}", typed, written);
        plan.add(ReplaceArgument{input.item.kind, input.item.name, {written}});
    }
    finding.reasons.push_back(
        fmt::format("the linker could not find {}; the library is {}", typed, library.path));
    finding.plan = std::move(plan);
    return finding;
}

Finding refuse_unfound_library(const LinkEvidence& evidence, const UnusableInput& input,
                               const std::string& name, const Candidates& candidates) {
    Finding finding{Verdict::refusal, Topic::library_name,
                    fmt::format("cannot find {}", as_typed(input.item)), skipped_files(evidence)};
    const Strings paths = mapped(candidates, &Binary::path);
    const Family* family = family_of_library(name);
    if (!family)
        family = family_of_library(all_names_of(name)[0]);
    Linkage linkage = linkage_in(input.item.state);
    if (name.ends_with("_static"))
        linkage = Linkage::static_only;
    if (!paths.empty())
        finding.reasons.push_back(
            fmt::format("it could be {}: name the one that you mean", some_of(paths, 6)));
    else if (family && !family->package.empty())
        finding.reasons.push_back(not_installed(*family, linkage));
    else
        finding.reasons.push_back(fmt::format("no lib{} is in the -L folders, the toolkit or near the "
                                              "inputs: build or install it, or add its folder with -L",
                                              name));
    return finding;
}

// A program that needed the library fails to link without it. A shared library would link, and fail to load.
Finding drop_retired_library(const LinkEvidence& evidence, const UnusableInput& input,
                             const std::string& cause) {
    const LinkModel& link = evidence.link;
    Needs orphans;
    for (const Need& need : link.resolution().unresolved)
        if (link.command.allows_undefined && need.from_object &&
            !matches_any(library_tables().host_symbols, need.name.text) &&
            !provider_in_link(link, need.name) && !link.families.find(need.name, Linkage::prefer_shared).file)
            orphans.push_back(&need);
    const std::string typed = as_typed(input.item);
    if (!orphans.empty()) {
        Finding refusal{Verdict::refusal,
                        Topic::library_name,
                        fmt::format("cannot find {}, and without it names would stay undefined", typed),
                        {cause}};
        append(refusal.reasons, who_needs(link, orphans));
        return refusal;
    }
    return {.verdict = Verdict::repair,
            .topic = Topic::library_name,
            .headline = "dropped " + typed,
            .reasons = {cause},
            .plan = {Phase::link, {ReplaceArgument{input.item.kind, input.item.name, {}}}}};
}

Finding refuse_substitute(const UnusableInput& input, const Binary& library, const Assessment& objection) {
    return {Verdict::refusal,
            Topic::wrong_provider,
            fmt::format("cannot find {}, and {} cannot stand in for it", as_typed(input.item), library.path),
            {objection.objection, objection.advice}};
}

// The user has named a library, and not this file. It must fit what the project declares.
Finding checked_against_project(const LinkEvidence& evidence, const UnusableInput& input,
                                const Binary& library, Finding repair) {
    const LinkModel& link = evidence.link;
    System& system = link.system();
    if (link.is_users_own(library) && !system.is_among(folder_of(library.path), link.call.library_folders))
        if (const std::optional<Assessment> objection = objection_to_age(link, library))
            return refuse_substitute(input, library, *objection);
    const Needs needs =
        filtered(evidence.needs, [&](const Need* need) { return link.search.provides(library, need->name); });
    const LibraryEvidence library_evidence(link, needs);
    for (const Need* need : needs) {
        Assessment assessment = library_evidence.assess_named(*need, library);
        if (assessment.grade == Grade::proven)
            continue;
        assessment.objection = fmt::format("{}; {}", describe_use(link, *need), assessment.objection);
        if (assessment.grade == Grade::contradicted)
            return refuse_substitute(input, library, assessment);
        repair.assumption = "this call is right: " + assessment.objection;
    }
    if (input.item.kind == Option::library)
        return repair;
    const Family& family = *family_of_library(library_name_of(input.item.name));
    const bool is_usual = is_usual_folder(family, folder_of(input.item.name));
    if (family.kind != FamilyKind::toolkit || !is_usual)
        repair.topic = Topic::library_path;
    // A library in a folder of its own may have been another build. Code that took the installed header fits
    // the installed one.
    const auto took_header = [&](const Need* need) { return is_declared_by_installed_header(link, *need); };
    if (!is_usual && !std::ranges::all_of(needs, took_header))
        repair.assumption = fmt::format("the installed {} is compatible with the one at the old path",
                                        file_name(library.path));
    return repair;
}

Finding look_for_library(const LinkEvidence& evidence, const UnusableInput& input, const std::string& name) {
    const Candidates candidates = find_elsewhere(evidence, name, linkage_wanted_by(input.item));
    if (candidates.size() == 1) {
        Plan plan{Phase::link};
        std::string written = name_for_linker(evidence, *candidates[0], plan);
        if (written == as_typed(input.item) && plan.fixes.empty())
            written = candidates[0]->path;
        if (written == "-l:lib" + name + ".a" && input.item.state.static_only)
            written = "-l" + name;
        return checked_against_project(evidence, input, *candidates[0],
                                       use_found_library(evidence, input, *candidates[0], written, plan));
    }
    for (const auto& [wildcard, fate] : library_tables().retired)
        if (candidates.empty() && matches(wildcard, name))
            return drop_retired_library(evidence, input,
                                        fmt::format("lib{} no longer exists: {}", name, fate));
    return refuse_unfound_library(evidence, input, name, candidates);
}

} // namespace

Findings find_named_libraries(const LinkEvidence& evidence) {
    Findings findings;
    if (evidence.linked())
        return findings;
    Strings seen;
    for (const UnusableInput& input : evidence.link.resolution().unusable) {
        const std::string name = library_wanted_by(input.item);
        // A path names one file, and nothing may stand in for it, unless it led to an installed library.
        const Family* family = family_of_library(name);
        const bool may_move = input.item.kind == Option::library ||
                              (family && has_moved(input.item.name, *family, evidence.system()));
        // The value of an option that we do not know looks like a file too, so the linker must agree.
        if (!may_move && contains(evidence.messages, input.item.name + ": "))
            findings.push_back({Verdict::note, Topic::bad_input, input.item.name + " does not exist"});
        if (!may_move || is_in(name, seen))
            continue;
        seen.push_back(name);
        if (!input.found)
            findings.push_back(look_for_library(evidence, input, name));
        else if (evidence.link.linker == LinkerKind::lld) // the others pass over a file for another machine
            findings.push_back(
                use_found_library(evidence, input, *input.found, input.found->path, {Phase::link}));
        // One at a time, so that a folder that serves several is added once.
        if (!findings.empty() && findings.back().is_repair())
            break;
    }
    // What is missing may be what defines the names.
    if (!findings.empty())
        findings.back().symbols = symbols_of(evidence.needs);
    return findings;
}

} // namespace cudacc
