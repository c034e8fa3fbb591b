#include "loader/binding.h"

namespace cudacc {
namespace {

// A program's copy of a library's variable does not provide that variable to the program.
bool provides_import(const Binary& file, const Binary::HashedImport& import, const Binary& user) {
    return !(import.copied && &file == &user) && file.image->binds(import.hashed, import.version);
}

const Binary* first_provider(const Binary::HashedImport& import, const Binary& user, const Loading& loading) {
    for (const Binary* file : loading.files)
        if (provides_import(*file, import, user))
            return file;
    return nullptr;
}

// A library that defines no versions earns only a warning. If it has no table of them at all, a
// loader older than glibc 2.41 fails an assertion when it binds a name there.
bool lacks_version(const Binary& library, const VersionNeed& need, const Binary& user,
                   const Loading& loading) {
    if (!library.image->versions.empty())
        return !need.weak && !is_in(need.version, library.image->versions);
    const auto binds_there = [&](const Binary::HashedImport& import) {
        return import.version == need.version && first_provider(import, user, loading) == &library;
    };
    return !library.image->has_version_table() && !has_glibc(loading, "2.41") &&
           std::ranges::any_of(user.imports(), binds_there);
}

void check_versions(const Binary& user, const LibrariesByName& libraries, Loading& loading) {
    for (const VersionNeed& need : user.image->version_needs) {
        const auto found = libraries.find(need.library);
        if (found != libraries.end() && found->second && lacks_version(*found->second, need, user, loading))
            loading.missing_versions.push_back({need.version, found->second, &user});
    }
}

void check_symbols(const Binary& user, Loading& loading) {
    const auto is_loaded = [&](const Binary* file) { return is_in(file, loading.files); };
    if (user.known_providers && std::ranges::all_of(*user.known_providers, is_loaded))
        return;
    const size_t missing_before = loading.missing_symbols.size();
    std::vector<const Binary*> providers;
    for (const Binary::HashedImport& import : user.imports()) {
        // It only matters that some file has the name, and a few files have nearly all.
        const auto has_it = [&](const Binary* file) { return provides_import(*file, import, user); };
        if (import.weak || std::any_of(providers.rbegin(), providers.rend(), has_it))
            continue;
        if (const Binary* provider = first_provider(import, user, loading))
            providers.push_back(provider);
        else
            loading.missing_symbols.push_back({import.name, import.version, &user});
    }
    if (loading.missing_symbols.size() == missing_before)
        user.known_providers = providers;
}

} // namespace

void check_bindings(const Binary& user, const LibrariesByName& libraries, Loading& loading) {
    check_versions(user, libraries, loading);
    check_symbols(user, loading);
}

} // namespace cudacc
