#include "link/providers.h"

namespace cudacc {
namespace {

Linkage wanted_linkage(const LinkModel& link) {
    if (link.command.final_state.static_only)
        return Linkage::static_only;
    // nvcc names the static runtime by itself, so that one says nothing of the user's wish.
    const auto is_static_by_choice = [&](const NamedLibrary& library) {
        const std::string name = library_name_of(library.file->path);
        return name.ends_with("_static") && name != "cudart_static" && link.is_in_toolkit(library.file->path);
    };
    if (std::ranges::any_of(link.resolution().libraries, is_static_by_choice))
        return Linkage::prefer_static;
    return Linkage::prefer_shared;
}

bool may_be_for_host(const LinkModel& link, Result last_link) {
    return last_link == Result::succeeded && link.command.shared;
}

bool is_freestanding(const LinkModel& link) {
    return std::ranges::none_of(link.resolution().libraries, [](const NamedLibrary& library) {
        return library_name_of(library.file->path) == "c";
    });
}

Strings project_folders(const LinkModel& link, Result last_link) {
    Strings folders;
    if (may_be_for_host(link, last_link))
        return folders;
    for (const std::string& folder : link.call.library_folders)
        if (!link.system().is_among(folder, folders) && !is_system_folder(folder, link.system()) &&
            !link.is_in_toolkit(folder + "/"))
            folders.push_back(folder);
    return folders;
}

// People write libz.so where the loader asks for libz.so.1.
const Binary* under_usual_name(const LinkModel& link, const Binary& dependency, const HashedName& name) {
    Strings folders;
    if (link.is_in_toolkit(link.system().real_path(dependency.path)))
        folders = link.toolkit.library_folders;
    append(folders, link.search.folders());
    folders.push_back(folder_of(dependency.path));
    const Binary* usual = link.search.in(folders).find(library_name_of(dependency.path));
    if (usual && usual->is_script() && link.search.provides(*usual, name))
        return usual;
    if (usual && !usual->is_script() && usual->soname() == dependency.soname())
        return usual;
    return &dependency;
}

} // namespace

const NamedLibrary* mention_of(const LinkModel& link, const Binary& library) {
    return find_first(link.resolution().libraries,
                      [&](const NamedLibrary& named) { return named.file == &library; });
}

const Binary* provider_in_link(const LinkModel& link, const HashedName& name) {
    for (const NamedLibrary& library : link.resolution().libraries)
        if (library.file->defines(name))
            return library.file;
    for (const Binary* dependency : link.resolution().dependencies)
        if (dependency->defines(name))
            return under_usual_name(link, *dependency, name);
    return nullptr;
}

Providers::Providers(const LinkModel& link, const Needs& needs, Result last_link)
    : m_link(link), m_last_link(last_link), m_linkage(wanted_linkage(link)),
      m_project(link.search.in(project_folders(link, last_link)), m_linkage, mapped(needs, &Need::name),
                link.call.output) {}

// A static library does not list what it needs, but a shared build beside it does.
const Binary* Providers::from_shared_twin(const Need& need) const {
    const Binary& user = *need.users[0];
    const std::string twin = fmt::format("{}/lib{}.so", folder_of(user.path), library_name_of(user.path));
    if (user.member_name.empty() || !m_link.search.binaries().has(twin))
        return nullptr;
    const Binary& shared = m_link.search.binaries().open(twin);
    if (!shared.image)
        return nullptr;
    for (const std::string& soname : shared.image->needed) {
        for (const std::string& name : {library_name_of(soname), ":" + soname}) {
            const Binary* library = m_link.search.find(name, m_linkage);
            if (!library || (library->image && m_linkage == Linkage::static_only))
                continue;
            if (m_link.search.provides(*library, need.name))
                return library;
        }
    }
    return nullptr;
}

const Binary* Providers::from_trusted(const Need& need) const {
    for (const std::string& name : m_link.call.settings.trusted_libraries) {
        const Binary* library = m_link.search.find(name, m_linkage);
        if (library && m_link.search.provides(*library, need.name))
            return library;
    }
    return nullptr;
}

Provider Providers::from_family(const Need& need) {
    Provider provider = m_link.families.find(need.name, m_linkage);
    if (!provider.file && m_link.is_in_toolkit(need.users[0]->path))
        provider = m_link.families.find_in_toolkit(need.name);
    if (!provider.file)
        return provider;
    const bool is_declined = m_link.call.declines_runtime && m_last_link == Result::succeeded &&
                             library_name_of(provider.file->path).starts_with("cudart");
    if (is_declined || (provider.family->kind == FamilyKind::runtime && is_freestanding(m_link)))
        return {};
    // omp_get_thread_num goes to the OpenMP runtime that __kmpc_* or GOMP_* has chosen.
    for (const Provider& chosen : m_chosen) {
        const bool is_earlier_in_table = chosen.family < provider.family;
        if (is_earlier_in_table && m_link.search.provides(*chosen.file, need.name))
            return chosen;
    }
    if (!is_in(provider.file, m_chosen, &Provider::file))
        m_chosen.push_back(provider);
    return provider;
}

Choice Providers::choose(const Need& need) {
    const bool may_be_deliberate = m_last_link == Result::succeeded && !m_link.command.shared &&
                                   m_link.command.allows_undefined_in_libraries;
    const Binary* library = provider_in_link(m_link, need.name);
    if (library || may_be_deliberate)
        return {library};
    // A test framework or a parser generator has one, and the user has more likely forgotten a file.
    if (need.name.text == "main")
        return {};
    Choice choice = choose_provider(need.name.text, from_family(need), m_project, from_trusted(need));
    if (!choice.file && choice.rivals.empty() && !may_be_for_host(m_link, m_last_link))
        choice.file = from_shared_twin(need);
    return choice;
}

} // namespace cudacc
