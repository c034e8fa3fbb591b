#include "link/families.h"

#include "util/pattern.h"

namespace cudacc {
namespace {

// The names for -l that fit the wildcard.
Strings names_that_fit(const std::string& wildcard, const LibrarySearch& search) {
    if (!contains(wildcard, "*"))
        return {wildcard};
    Strings names;
    for (const std::string& folder : search.folders()) {
        for (const std::string& file : search.files_in(folder)) {
            const std::string name = library_name_of(file);
            if (matches(wildcard, name))
                add_once(names, name);
        }
    }
    return names;
}

std::vector<const Binary*> libraries_named(const std::string& wildcard, const LibrarySearch& search,
                                           Linkage linkage) {
    std::vector<const Binary*> found;
    for (const std::string& name : names_that_fit(wildcard, search)) {
        const Binary* library = search.find(name, linkage);
        if (library && (linkage != Linkage::shared_only || library->image)) {
            found.push_back(library);
        } else if (linkage != Linkage::static_only) {
            const std::vector<const Binary*> versions = search.find_versioned(name);
            if (versions.size() == 1)
                found.push_back(versions[0]);
        }
    }
    return found;
}

// On a cluster, the module that is loaded shows in PATH: its libraries lie beside its programs.
Strings folders_beside_program(const std::string& name, System& system) {
    for (const std::string& folder : folder_list(system.variable("PATH"))) {
        const std::string program = in_folder(folder, name);
        if (!system.is_file(program))
            continue;
        if (program.starts_with("/usr/bin/"))
            return {};
        return {system.tidy_path(folder + "/../lib"), system.tidy_path(folder + "/../lib64")};
    }
    return {};
}

// The system or a package manager would have put it there.
bool is_below_usr_or_opt(const std::string& folder) {
    return folder.starts_with("/usr/") || folder.starts_with("/opt/");
}

Strings without_aliases(const Strings& folders, System& system) {
    Strings distinct;
    for (const std::string& folder : folders)
        if (!system.is_among(folder, distinct))
            distinct.push_back(folder);
    return distinct;
}

// Leaves out those with the runtime of another major version of CUDA, if that matters to the family.
Strings without_foreign(const Strings& folders, const Family& family, const Toolkit& toolkit,
                        System& system) {
    if (!family.is_tied_to_release())
        return folders;
    // Each answer costs a walk through the folder, and gcc names /usr/lib under four paths.
    return filtered(without_aliases(folders, system),
                    [&](const std::string& folder) { return !toolkit.is_foreign(folder); });
}

// A wheel that only completes the toolkit must not win over the system's cuDNN, whose header the compiler
// has found by itself.
Strings own_library_folders(const Toolkit& toolkit) {
    return filtered(toolkit.library_folders, [&](const std::string& folder) {
        return toolkit.include_folder.empty() ||
               !is_in(folder_of(folder) + "/include", toolkit.wheel_include_folders);
    });
}

} // namespace

FamilySearch::FamilySearch(LibrarySearch search, Strings user_folders, Toolkit toolkit)
    : m_search(std::move(search)), m_user_folders(std::move(user_folders)), m_toolkit(std::move(toolkit)) {}

Strings FamilySearch::folders_of(const Family& family) const {
    System& system = m_search.binaries().system();
    Strings folders = without_foreign(m_user_folders, family, m_toolkit, system);
    if (family.kind == FamilyKind::toolkit) {
        append(folders, m_toolkit.library_folders);
        append(folders, m_toolkit.stub_folders);
    }
    for (const std::string& name : family.programs)
        append(folders, folders_beside_program(name, system));
    append(folders, without_foreign(m_search.folders(), family, m_toolkit, system));
    for (const std::string& wildcard : family.folders)
        append(folders, system.expand_wildcard(wildcard));
    return without_aliases(folders, system);
}

const std::vector<const Binary*>& FamilySearch::installed(const Family& family, Linkage linkage) const {
    const auto [entry, is_new] = m_installed.try_emplace({&family, linkage});
    std::vector<const Binary*>& libraries = entry->second;
    if (!is_new)
        return libraries;
    // This toolkit's libnvrtc.so.12 comes before the libnvrtc.so that another has left in a system folder.
    Strings first_folders;
    if (family.kind == FamilyKind::toolkit) {
        first_folders = without_foreign(m_user_folders, family, m_toolkit, m_search.binaries().system());
        append(first_folders, own_library_folders(m_toolkit));
    }
    const LibrarySearch nearby = m_search.in(first_folders);
    std::optional<LibrarySearch> anywhere;
    for (const std::string& wildcard : family.libraries) {
        std::vector<const Binary*> found = libraries_named(wildcard, nearby, linkage);
        if (found.empty()) {
            if (!anywhere)
                anywhere = m_search.in(folders_of(family));
            found = libraries_named(wildcard, *anywhere, linkage);
        }
        append(libraries, found);
    }
    std::erase_if(libraries, is_never_chosen);
    const bool wants_archives = linkage == Linkage::prefer_static && family.kind == FamilyKind::toolkit;
    std::stable_partition(libraries.begin(), libraries.end(), [&](const Binary* library) {
        return library->path.ends_with("_static.a") == wants_archives;
    });
    return libraries;
}

Provider FamilySearch::find(const HashedName& symbol, Linkage linkage) const {
    for (const Family* family : families_for_symbol(symbol.text))
        for (const Binary* library : installed(*family, linkage))
            if (m_search.provides(*library, symbol))
                return {library, family};
    return {};
}

Provider FamilySearch::find_in_toolkit(const HashedName& symbol) const {
    for (const Family& family : library_tables().families)
        if (family.kind == FamilyKind::toolkit)
            for (const Binary* library : installed(family, Linkage::prefer_static))
                if (library->defines(symbol))
                    return {library, &family};
    return {};
}

std::string not_installed(const Family& family, Linkage linkage) {
    if (linkage == Linkage::static_only)
        return fmt::format("{} is not installed as a static library; its package is {}", family.name,
                           family.package);
    return fmt::format("{} is not installed; its package is {}", family.name, family.package);
}

bool is_never_chosen(const Binary* library) {
    return matches_any(library_tables().never_chosen, library_name_of(library->path));
}

bool has_moved(const std::string& path, const Family& family, System& system) {
    const std::string folder = folder_of(path);
    if (!path.starts_with('/') || contains(file_name(path), ".so.") ||
        system.tidy_path(path).starts_with(system.working_folder() + "/"))
        return false;
    return is_usual_folder(family, folder) || (is_below_usr_or_opt(folder) && !system.is_folder(folder));
}

bool is_driver_library(std::string_view soname) {
    return matches_any(library_tables().driver_libraries, soname);
}

} // namespace cudacc
