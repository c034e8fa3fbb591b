// Gives every name that stays unresolved its most likely cause.
#include "link/providers.h"
#include "repair/explain/mismatches.h"
#include "repair/explain/project_files.h"
#include "repair/explain/wording.h"
#include "repair/link_evidence.h"
#include "tables/removed_names.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// A mismatch, and the line that shows it for one need.
struct LikelyCause {
    Mismatch mismatch;
    std::string line;
};

// A source is read without its types, so it counts for less than a similar definition in the link.
std::optional<LikelyCause> cause_in_project(const LinkModel& link, const Need& need,
                                            const ProjectFiles& project, const SimilarNames& similar) {
    const std::vector<ForgottenFile> files = project.defining(need);
    const auto left_out = [&](const char* cause) {
        return LikelyCause{{cause, "add that file to the link"},
                           fmt::format("{}; {} defines it", describe_use(link, need), files[0].place())};
    };
    if (!files.empty() && files[0].object)
        return left_out("an object file is missing from the command");
    if (const std::optional<NearMiss> miss = closest_match(need, similar.of(need)))
        return LikelyCause{miss->mismatch, both_sides(link, need, miss->definitions)};
    if (!files.empty())
        return left_out("a source file is missing from the command");
    return std::nullopt;
}

// A headline, if the toolkit has removed the name, or its library is not installed.
std::optional<std::string> why_no_library_has(const LinkModel& link, const Need& need) {
    const std::string_view name = need.name.text;
    if (matches("@(cu|npp|nvrtc)*", name))
        for (const RemovedName& row : removed_name_tables().removed)
            if (row.owner.empty() && matches_any(row.names, name))
                return "the toolkit no longer has this: " + replace_all(row.advice, "{}", "it");
    const Linkage linkage = linkage_in(link.command.final_state);
    for (const Family* family : families_for_symbol(name)) {
        if (family->is_everyday(name) && family->kind == FamilyKind::runtime)
            continue;
        if (!link.families.installed(*family, linkage).empty())
            break;
        if (!family->advice.empty())
            return family->advice;
        if (!family->package.empty())
            return not_installed(*family, linkage);
    }
    return std::nullopt;
}

// An unwritten read(float*, int) must not reach libc's read.
std::optional<LikelyCause> namesake_in_c_library(const LinkModel& link, const Need& need,
                                                 const Name& wanted) {
    const HashedName plain(wanted.identifier);
    const Binary* library = provider_in_link(link, plain);
    if (!library)
        library = link.families.find(plain, Linkage::prefer_shared).file;
    if (!library || link.is_users_own(*library))
        return std::nullopt;
    return LikelyCause{
        {"the only match is a C function of another library, which may be unrelated",
         "write your function; if you mean the library's, include its header or declare it extern \"C\""},
        fmt::format("{}; {} has {}", describe_use(link, need), file_name(library->path), wanted.identifier)};
}

std::optional<LikelyCause> cause_in_mangled_name(const LinkModel& link, const Need& need) {
    const std::string_view symbol = need.name.text;
    if (symbol.starts_with("_ZTV") || symbol.starts_with("_ZTI"))
        return LikelyCause{{"a class has no vtable", "define its first virtual function that is not inline "
                                                     "(often the destructor), or link the file that does"},
                           describe_use(link, need)};
    const Name name(symbol);
    if (contains(name.scope + name.template_arguments, "<") && !name.scope.starts_with("std"))
        return LikelyCause{{k_not_instantiated, k_how_to_instantiate}, describe_use(link, need)};
    if (name.is_free_function())
        return namesake_in_c_library(link, need, name);
    return std::nullopt;
}

// Archives are left out: there are many, and each would have to be read whole.
Strings shared_libraries_on_search_path(const LinkModel& link) {
    Strings folders;
    Strings libraries;
    for (const std::string& folder : link.search.folders()) {
        if (link.system().is_among(folder, folders))
            continue;
        folders.push_back(folder);
        for (const std::string& file : link.system().list_folder(folder))
            if (matches("lib*.so", file))
                libraries.push_back(in_folder(folder, file));
    }
    return libraries;
}

Strings suggest_libraries(const LinkModel& link, const Needs& needs) {
    Strings lines;
    for (const std::string& path : shared_libraries_on_search_path(link)) {
        const Binary library(path, link.system());
        Strings names;
        for (const Need* need : needs)
            if (library.machine.fits(link.search.machine()) && library.defines(need->name))
                names.push_back(demangled(need->name.text));
        if (!names.empty())
            add_once(lines, fmt::format("{} has {}, but may be unrelated: add -l{} if you mean it",
                                        file_name(path), some_of(names), library_name_of(path)));
    }
    return shortened(lines, 4);
}

Finding refusal_of_undefined(const LinkModel& link, const Needs& needs) {
    std::string what = fmt::format("{} names", needs.size());
    if (needs.size() == 1)
        what = demangled(needs[0]->name.text);
    Finding finding{Verdict::refusal, Topic::undefined, "nothing in the link defines " + what,
                    who_needs(link, needs, 8)};
    append(finding.reasons, suggest_libraries(link, needs));
    finding.reasons.emplace_back("write the definition, or link the file or library that has it; an "
                                 "inline one must be in the header");
    return finding;
}

} // namespace

Findings explain_unresolved(const LinkEvidence& evidence) {
    const LinkModel& link = evidence.link;
    const ProjectFiles project(link, evidence.needs);
    const SimilarNames similar(link, evidence.needs);
    Mismatches mismatches;
    std::map<std::string, Needs> without_library;
    Needs unexplained;
    for (const Need* need : evidence.needs) {
        if (const auto in_project = cause_in_project(link, *need, project, similar))
            mismatches.add(in_project->mismatch, *need, [&] { return in_project->line; });
        else if (const auto headline = why_no_library_has(link, *need))
            without_library[*headline].push_back(need);
        else if (const auto in_name = cause_in_mangled_name(link, *need))
            mismatches.add(in_name->mismatch, *need, [&] { return in_name->line; });
        else
            unexplained.push_back(need);
    }

    const auto misspellings = find_misspellings(link, unexplained);
    const auto is_misspelt = [&](const Need* need) { return misspellings.contains(need); };
    for (const Need* need : take_if(unexplained, is_misspelt))
        mismatches.add({"the spelling differs by one letter", "spell them alike"}, *need,
                       [&] { return both_sides(link, *need, {misspellings.at(need)}); });

    Findings findings = mismatches.findings(Verdict::refusal, Topic::name_mismatch);
    for (const auto& [headline, needs] : without_library)
        findings.push_back({Verdict::refusal, Topic::not_installed, headline, who_needs(link, needs)});
    if (!unexplained.empty())
        findings.push_back(refusal_of_undefined(link, unexplained));
    return findings;
}

} // namespace cudacc
