#include "repair/libraries/library_naming.h"

namespace cudacc {
namespace {

Strings folders_added_by(const Findings& repairs) {
    Strings folders;
    for (const Finding& repair : repairs)
        append(folders, mapped(repair.plan.all<AddLibraryFolder>(), &AddLibraryFolder::path));
    return folders;
}

// nvcc passes the toolkit's folders by itself. Another compiler needs a -L of the user's.
const Strings& folders_to_rely_on(const LinkModel& link, const Binary& library) {
    if (link.call.dialect != Dialect::nvcc && link.is_in_toolkit(library.path))
        return link.call.library_folders;
    return link.search.folders();
}

// A stub has the soname of the library that it stands for.
bool serves_for(const LinkModel& link, const Binary& found, const Binary& library) {
    return &found == &library || link.system().same_file(found.path, library.path) ||
           (link.is_in_toolkit(found.path) && found.image && found.soname() == library.soname());
}

// "z" for -lz, -l:libz.so.1 and /usr/lib/libz.a.
std::string library_named_by(const std::string& word) {
    if (word.starts_with("-l:"))
        return library_name_of(word.substr(3));
    if (word.starts_with("-l"))
        return word.substr(2);
    return library_name_of(word);
}

// A library that must go first stands among the linker's options.
Strings words_added_by(const Plan& plan) {
    Strings words;
    for (const AddLibraries& libraries : plan.all<AddLibraries>())
        append(words, libraries.names);
    for (const AddOptions& options : plan.all<AddOptions>())
        append(words, options.words);
    return words;
}

bool only_repairs_name(const LinkEvidence& evidence, const Binary& library) {
    const std::string name = library_name_of(library.path);
    if (name.empty())
        return false;
    size_t by_repairs = 0;
    for (const Finding& repair : evidence.repairs)
        for (const std::string& word : words_added_by(repair.plan))
            by_repairs += library_named_by(word) == name;
    if (by_repairs == 0)
        return false;
    size_t in_command = 0;
    for (const LinkItem& item : evidence.link.command.items) {
        if (item.kind == Option::library)
            in_command += library_named_by("-l" + item.name) == name;
        else
            in_command += library_named_by(item.name) == name;
    }
    return in_command == by_repairs;
}

} // namespace

std::string name_for_linker(const LinkEvidence& evidence, const Binary& library, Plan& plan) {
    const LinkModel& link = evidence.link;
    System& system = link.system();
    Strings added = mapped(plan.all<AddLibraryFolder>(), &AddLibraryFolder::path);
    append(added, folders_added_by(evidence.repairs));
    const std::string folder = folder_of(library.path);
    const bool adds_folder =
        !system.is_among(folder, folders_to_rely_on(link, library)) && !system.is_among(folder, added);

    // New folders are searched after the user's and before the compiler's.
    Strings folders = link.call.library_folders;
    append(folders, added);
    if (adds_folder)
        folders.push_back(folder);
    append(folders, link.search.folders());
    for (const std::string& name : {library_name_of(library.path), ":" + file_name(library.path)}) {
        const Binary* found = link.search.in(folders).find(name, linkage_in(link.command.final_state));
        if (found && serves_for(link, *found, library)) {
            if (adds_folder)
                plan.add(AddLibraryFolder{folder});
            return "-l" + name;
        }
    }
    return library.path;
}

std::vector<const Binary*> libraries_added_earlier(const LinkEvidence& evidence) {
    std::vector<const Binary*> added;
    for (const NamedLibrary& library : evidence.link.resolution().libraries)
        if (only_repairs_name(evidence, *library.file))
            added.push_back(library.file);
    return added;
}

bool was_found_by_repair(const LinkEvidence& evidence, const Binary& library) {
    System& system = evidence.system();
    return system.is_among(folder_of(library.path), folders_added_by(evidence.repairs)) ||
           only_repairs_name(evidence, library);
}

} // namespace cudacc
