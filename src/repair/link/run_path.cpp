// A library that the linker found and the loader will not. The toolkit's, and one that we added,
// gets a run path. The user's own may be meant for installing, so it gets a warning.
#include "command/translation.h"
#include "repair/link/evidence.h"
#include "repair/repairs.h"
#include "util/files.h"
#include "util/quoting.h"

namespace cudacc {
namespace {

struct Unfound {
    std::string soname;
    const Binary* file; // what the linker took, or null
    const Binary* user; // null if the output itself needs it
};

Words output_run_path(const LinkEvidence& evidence) {
    return expand_run_path(join(evidence.command.run_path, ":"), folder_of(evidence.call.output),
                           evidence.search.machine());
}

const Binary* find_file(LinkEvidence& evidence, const std::string& soname) {
    Words folders = output_run_path(evidence);
    append(folders, evidence.search.folders());
    append(folders, evidence.toolkit.library_folders);
    for (const std::string& input : evidence.call.other_inputs)
        if (!library_name_of(input).empty())
            add_once(folders, folder_of(input));
    std::erase_if(folders, is_stub_folder);
    return evidence.search.in(folders).find_file(soname);
}

// Before the relink this is foreseen from the inputs, which saves one link.
std::vector<Unfound> unfound_libraries(LinkEvidence& evidence) {
    std::vector<Unfound> unfound;
    if (evidence.loading) {
        for (const MissingLibrary& missing : evidence.loading->missing_libraries)
            unfound.push_back({missing.soname, find_file(evidence, missing.soname),
                               missing.user == evidence.loading->files[0] ? nullptr : missing.user});
    } else if (!evidence.state.linked && !evidence.state.repairs.empty() && !evidence.is_cross_build() &&
               evidence.needs().empty()) {
        Words folders = evidence.call.library_path;
        append(folders, output_run_path(evidence));
        for (const NamedLibrary& library : evidence.resolution().libraries) {
            const std::string soname = library.file->soname();
            if (library.file->image && !library.dropped &&
                !find_loadable(soname, folders, library.file->machine, evidence.search.binaries()))
                unfound.push_back({soname, find_file(evidence, soname), nullptr});
        }
    }
    std::erase_if(unfound, [](const Unfound& library) { return is_driver_library(library.soname); });
    return unfound;
}

// Repeating a library that the user named does not make it ours.
bool was_added(LinkEvidence& evidence, const Binary& library) {
    const std::string name = library_name_of(library.path);
    const auto is_it = [&](const std::string& word) {
        return word == "-l" + name ||
               library_name_of(word.starts_with("-l:") ? word.substr(3) : word) == name;
    };
    long count = 0;
    for (const Finding& repair : evidence.state.repairs) {
        if (is_among(folder_of(library.path), repair.plan.library_folders))
            return true;
        count += std::ranges::count_if(repair.plan.libraries, is_it) +
                 std::ranges::count_if(repair.plan.kept_libraries, is_it);
    }
    const auto names_it = [&](const LinkItem& item) {
        return is_it(item.kind == Option::library ? "-l" + item.name : item.name);
    };
    return count > 0 && std::ranges::count_if(evidence.command.items, names_it) == count;
}

void extend(Finding& finding, LinkEvidence& evidence, const Unfound& library, const std::string& folder) {
    if (!is_among(folder_of(library.file->path), output_run_path(evidence)))
        add_once(finding.plan.linker_options, "-rpath=" + folder);
    if (!library.user) {
        add_once(finding.evidence, cat("the loader would not find ", library.soname));
        return;
    }
    // Needed by the output itself, it is found through the output's run path.
    finding.plan.kept_libraries.push_back(evidence.spell(*library.file, finding.plan));
    finding.evidence.push_back(cat(file_name(library.user->path), " needs ", library.soname,
                                   ", and a RUNPATH does not reach a dependency's dependencies"));
}

Findings outdated_libraries(const LinkEvidence& evidence) {
    for (const auto& [version, library, user] : evidence.loading->missing_versions) {
        const Binary* linked = evidence.search.find_file(library->soname());
        if (!linked || user != evidence.loading->files[0])
            continue;
        const Words flags =
            for_linker(evidence.call.dialect, {"-rpath=" + folder_of(real_path(linked->path))});
        return {{Verdict::warning,
                 "outdated-library",
                 cat("the loader would take ", library->path, ", which lacks version ", version),
                 {cat("add ", shell_command(flags), " to load the one that was linked")}}};
    }
    return {};
}

} // namespace

Findings add_run_paths(LinkEvidence& evidence) {
    Finding certain{Verdict::repair, "run-path"};
    Finding own{Verdict::repair, "own-run-path"};
    // A library's dependencies may be left to the program that loads it.
    const bool is_program = evidence.loading && !evidence.command.shared;
    Findings findings = is_program ? outdated_libraries(evidence) : Findings{};
    for (const Unfound& library : unfound_libraries(evidence)) {
        const std::string folder = library.file ? tidy_path(folder_of(library.file->path)) : "";
        if (!library.file && is_program)
            findings.push_back({Verdict::warning, "missing-dependency",
                                cat(evidence.call.output, " will not start here: the loader will not find ",
                                    library.soname)});
        else if (!library.file || contains(folder, ":"))
            continue;
        else if (evidence.is_in_toolkit(library.file->path) || is_among(folder, output_run_path(evidence)) ||
                 was_added(evidence, *library.file))
            extend(certain, evidence, library, folder);
        else if (is_program || (evidence.loading && evidence.call.settings.allows(own.name)))
            extend(own, evidence, library, movable_run_path(folder, folder_of(evidence.call.output)));
    }
    for (Finding* finding : {&certain, &own})
        finding->headline = "added " + shell_command(added_words(finding->plan, evidence.call.dialect));
    if (!evidence.call.settings.allows(own.name) && !own.evidence.empty()) {
        const std::string advice = cat("add ", shell_command(added_words(own.plan, evidence.call.dialect)),
                                       ", or set LD_LIBRARY_PATH, unless you install both");
        findings.push_back({Verdict::warning, own.name,
                            cat(evidence.call.output, " will not start from where it lies"),
                            shortened(own.evidence, 4)});
        findings.back().evidence.push_back(advice);
    } else if (!own.evidence.empty()) {
        findings.push_back(own);
    }
    if (!certain.evidence.empty())
        findings.push_back(certain);
    return findings;
}

} // namespace cudacc
