#include "repair/link/providers.h"

#include "util/files.h"

#include <set>

namespace cudacc {

Linkage Providers::linkage() {
    if (m_evidence.command.final_state.static_only)
        return Linkage::static_only;
    if (m_linkage)
        return *m_linkage;
    // nvcc names the static runtime by itself, so that one says nothing of the user's wish.
    const auto is_static_by_choice = [&](const NamedLibrary& library) {
        const std::string name = library_name_of(library.file->path);
        return name.ends_with("_static") && name != "cudart_static" &&
               m_evidence.is_in_toolkit(library.file->path);
    };
    const bool is_static = std::ranges::any_of(m_evidence.resolution().libraries, is_static_by_choice);
    return m_linkage.emplace(is_static ? Linkage::prefer_static : Linkage::prefer_shared);
}

Choice Providers::choose_from_link(const Need& need) {
    for (const NamedLibrary& library : m_evidence.resolution().libraries)
        if (library.file->defines(need.name))
            return {library.file, &library};
    for (const Binary* dependency : m_evidence.resolution().dependencies) {
        if (!dependency->defines(need.name))
            continue;
        // Prefer the name that people write, libz.so, to the loader's libz.so.1.
        Words folders;
        if (m_evidence.is_in_toolkit(real_path(dependency->path)))
            folders = m_evidence.toolkit.library_folders;
        append(folders, m_evidence.search.folders());
        folders.push_back(folder_of(dependency->path));
        const Binary* usual = m_evidence.search.in(folders).find(library_name_of(dependency->path));
        const bool is_same = usual && (usual->is_script() ? m_evidence.search.provides(*usual, need.name)
                                                          : usual->soname() == dependency->soname());
        return {is_same ? usual : dependency};
    }
    return {};
}

// A static library does not list what it needs, but a shared build beside it does.
const Binary* Providers::from_shared_twin(const Need& need) {
    const Binary& user = *need.users[0];
    const std::string twin = cat(folder_of(user.path), "/lib", library_name_of(user.path), ".so");
    if (user.member_name.empty() || !is_file(twin))
        return nullptr;
    const Binary& shared = m_evidence.search.binaries().open(twin);
    for (const std::string& soname : shared.image ? shared.image->needed : Words{})
        for (const std::string& name : {library_name_of(soname), ":" + soname})
            if (const Binary* library = m_evidence.search.find(name, linkage());
                library && m_evidence.search.provides(*library, need.name) &&
                !(library->image && linkage() == Linkage::static_only))
                return library;
    return nullptr;
}

// Each library is read once for all needs, so the time grows with their sum and not their product.
void Providers::index_project() {
    auto& providers = m_in_project.emplace();
    for (const Need* need : m_evidence.needs())
        providers.try_emplace(need->name.text);
    Words folders;
    const std::string output = library_name_of(m_evidence.call.output);
    for (const std::string& folder : m_evidence.call.library_folders) {
        if (is_among(folder, folders) || is_system_folder(folder) || m_evidence.is_in_toolkit(folder + "/"))
            continue;
        folders.push_back(folder);
        for (const Binary* library : m_evidence.search.all_in(folder, linkage())) {
            if (library_name_of(library->path) == output || is_never_chosen(library))
                continue;
            const auto is_same = [&](const Binary* other) { return same_file(other->path, library->path); };
            m_evidence.search.for_each_provided(*library, [&](std::string_view name) {
                if (const auto found = providers.find(name);
                    found != providers.end() && std::ranges::none_of(found->second, is_same))
                    found->second.push_back(library);
            });
        }
    }
}

std::vector<const Binary*> Providers::from_project(const Need& need) {
    if (!m_in_project)
        index_project();
    return m_in_project->at(need.name.text);
}

const Binary* Providers::from_trusted(const Need& need) {
    for (const std::string& name : m_evidence.call.settings.trusted_libraries) {
        const Binary* library = m_evidence.search.find(name, linkage());
        if (library && m_evidence.search.provides(*library, need.name))
            return library;
    }
    return nullptr;
}

Provider Providers::from_family(const Need& need) {
    Provider provider = m_evidence.families().find(need.name, linkage());
    if (!provider.file && m_evidence.is_in_toolkit(need.users[0]->path))
        provider = m_evidence.families().find_in_toolkit(need.name);
    if (!provider.file)
        return provider;
    const auto is_libc = [](const NamedLibrary& library) {
        return library_name_of(library.file->path) == "c";
    };
    const bool is_freestanding = std::ranges::none_of(m_evidence.resolution().libraries, is_libc);
    const bool is_declined = m_evidence.call.declines_runtime && m_evidence.state.linked &&
                             library_name_of(provider.file->path).starts_with("cudart");
    if (is_declined || (is_freestanding && provider.family->kind == FamilyKind::runtime))
        return {};
    // omp_get_thread_num goes to the OpenMP runtime that an earlier, telltale name has chosen.
    for (const Provider& chosen : m_chosen)
        if (chosen.family < provider.family && m_evidence.search.provides(*chosen.file, need.name))
            return chosen;
    if (!is_in(provider.file, m_chosen, &Provider::file))
        m_chosen.push_back(provider);
    return provider;
}

Choice Providers::choose(const Need& need) {
    const bool may_be_deliberate = m_evidence.state.linked && !m_evidence.command.shared &&
                                   m_evidence.command.allows_undefined_in_libraries;
    if (Choice choice = choose_from_link(need); choice.file || may_be_deliberate)
        return choice;
    // A test framework or a parser generator has one, and the user has more likely forgotten a file.
    if (need.name.text == "main")
        return {};
    const Provider known = from_family(need);
    if (known.file && known.family->kind != FamilyKind::known && !known.family->everyday_names)
        return {known.file};
    const bool may_be_for_host = m_evidence.state.linked && m_evidence.command.shared;
    const std::vector<const Binary*> own =
        may_be_for_host ? std::vector<const Binary*>{} : from_project(need);
    if (own.size() == 1 && !(known.file && known.family->kind == FamilyKind::runtime))
        return {own[0]};
    if (const Binary* trusted = from_trusted(need))
        return {trusted};
    if (!own.empty() && (!known.file || !is_in(known.file, own))) {
        Choice undecided{.rivals = own};
        if (known.file)
            undecided.rivals.push_back(known.file);
        return undecided;
    }
    if (known.file)
        return {known.family->everyday_names && forgotten_object(need) ? nullptr : known.file};
    return {may_be_for_host ? nullptr : from_shared_twin(need)};
}

const Binary* Providers::forgotten_object(const Need& need) {
    if (!m_loose_objects) {
        m_loose_objects.emplace();
        std::set<std::string> folders{real_path(".")};
        std::set<std::string> linked;
        for (const std::string& input : m_evidence.call.other_inputs) {
            linked.insert(real_path(input));
            folders.insert(real_path(folder_of(input)));
        }
        for (const std::string& folder : folders)
            for (const std::string& name : list_folder(folder))
                if (const std::string path = in_folder(folder, name);
                    name.ends_with(".o") && !linked.contains(path))
                    m_loose_objects->push_back(&m_evidence.search.binaries().open(relative_path(path, ".")));
    }
    const auto found =
        std::ranges::find_if(*m_loose_objects, [&](const Binary* file) { return file->defines(need.name); });
    return found == m_loose_objects->end() ? nullptr : *found;
}

} // namespace cudacc
