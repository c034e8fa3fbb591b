#include "link/provider_choice.h"

namespace cudacc {

ProjectLibraries::ProjectLibraries(LibrarySearch search, Linkage linkage, std::vector<HashedName> wanted,
                                   std::string output)
    : m_search(std::move(search)), m_linkage(linkage), m_wanted(std::move(wanted)),
      m_output(std::move(output)) {}

void ProjectLibraries::read_folders() const {
    m_providers.emplace();
    for (const HashedName& name : m_wanted)
        m_providers->try_emplace(name.text);
    for (const std::string& folder : m_search.folders())
        for (const Binary* library : m_search.all_in(folder, m_linkage))
            if (may_provide(*library))
                read_library(*library);
}

bool ProjectLibraries::may_provide(const Binary& library) const {
    if (library_name_of(library.path) == library_name_of(m_output) || is_never_chosen(&library))
        return false;
    return m_linkage != Linkage::shared_only || library.image;
}

// Goes through the shorter list, so the time grows with the sum of names and libraries and not with their
// product.
void ProjectLibraries::read_library(const Binary& library) const {
    constexpr size_t few_names = 64;
    if (!library.image || m_wanted.size() > few_names) {
        m_search.for_each_provided(library, [&](std::string_view name) { note_provider(name, library); });
        return;
    }
    for (const HashedName& name : m_wanted)
        if (library.defines(name))
            note_provider(name.text, library);
}

void ProjectLibraries::note_provider(std::string_view name, const Binary& library) const {
    const auto wanted = m_providers->find(name);
    if (wanted == m_providers->end())
        return;
    for (const Binary* other : wanted->second)
        if (other == &library || m_search.binaries().system().same_file(other->path, library.path))
            return;
    wanted->second.push_back(&library);
}

std::vector<const Binary*> ProjectLibraries::defining(std::string_view name) const {
    if (!m_providers)
        read_folders();
    return m_providers->at(name);
}

Choice choose_provider(std::string_view name, const Provider& known, const ProjectLibraries& project,
                       const Binary* trusted) {
    const bool is_runtimes = known.file && known.family->kind == FamilyKind::runtime;
    const bool is_toolkits = known.file && known.family->kind == FamilyKind::toolkit;
    if ((is_runtimes || is_toolkits) && !known.family->is_everyday(name))
        return {known.file, known.family};
    std::vector<const Binary*> own = project.defining(name);
    if (own.size() == 1 && !is_runtimes)
        return {.file = own[0], .is_from_project = true};
    if (trusted)
        return {trusted};
    if (own.empty() || is_in(known.file, own))
        return {known.file, known.family};
    if (known.file)
        own.push_back(known.file);
    return {.rivals = own};
}

} // namespace cudacc
