#include "link/library_search.h"

#include "binary/linker_script.h"
#include "tables/libraries.h"
#include "util/pattern.h"

#include <set>

namespace cudacc {
namespace {

Strings files_named(const std::string& name, Linkage linkage) {
    if (name.starts_with(':'))
        return {name.substr(1)};
    if (linkage == Linkage::static_only)
        return {fmt::format("lib{}.a", name)};
    return {fmt::format("lib{}.so", name), fmt::format("lib{}.a", name)};
}

} // namespace

Linkage linkage_in(InputState state) {
    return state.static_only ? Linkage::static_only : Linkage::prefer_shared;
}

LibrarySearch::LibrarySearch(Binaries& binaries, Strings folders, Machine machine, std::string sysroot)
    : m_binaries(&binaries), m_folders(std::move(folders)), m_machine(machine), m_sysroot(std::move(sysroot)),
      m_listings(std::make_shared<std::map<std::string, Strings>>()) {}

LibrarySearch LibrarySearch::in(Strings other_folders) const {
    LibrarySearch other(*m_binaries, std::move(other_folders), m_machine, m_sysroot);
    other.m_listings = m_listings;
    return other;
}

const Strings& LibrarySearch::files_in(const std::string& folder) const {
    System& system = m_binaries->system();
    const auto [entry, is_new] = m_listings->try_emplace(system.real_path(folder));
    if (is_new)
        entry->second = filtered(system.list_folder(folder),
                                 [](const std::string& file) { return file.starts_with("lib"); });
    return entry->second;
}

const Binary* LibrarySearch::find(const std::string& name, Linkage linkage,
                                  std::vector<const Binary*>* skipped) const {
    const Strings files = files_named(name, linkage);
    for (const std::string& folder : m_folders) {
        for (const std::string& file : files) {
            const std::string path = in_folder(folder, file);
            if (!m_binaries->has(path))
                continue;
            const Binary& library = m_binaries->open(path);
            if (library.machine.fits(m_machine))
                return &library;
            if (skipped)
                skipped->push_back(&library);
        }
    }
    return nullptr;
}

std::vector<const Binary*> LibrarySearch::find_versioned(const std::string& name) const {
    const std::string prefix = fmt::format("lib{}.so.", name);
    std::vector<const Binary*> found;
    for (const std::string& folder : m_folders) {
        std::set<std::string> sonames;
        for (const std::string& file : files_in(folder)) {
            if (!file.starts_with(prefix))
                continue;
            const Binary& library = m_binaries->open(in_folder(folder, file));
            if (library.image && library.machine.fits(m_machine) && sonames.insert(library.soname()).second)
                found.push_back(&library);
        }
        if (!found.empty())
            break;
    }
    return found;
}

std::vector<const Binary*> LibrarySearch::all_in(const std::string& folder, Linkage linkage) const {
    const LibrarySearch here = in({folder});
    std::set<std::string> names;
    std::vector<const Binary*> libraries;
    for (const std::string& file : files_in(folder)) {
        const std::string name = library_name_of(file);
        if (name.empty() || !names.insert(name).second)
            continue;
        if (const Binary* library = here.find(name, linkage))
            libraries.push_back(library);
        else if (linkage != Linkage::static_only)
            append(libraries, here.find_versioned(name));
    }
    return libraries;
}

const Binary* LibrarySearch::find(const LinkItem& item, const Binary* script,
                                  std::vector<const Binary*>* skipped) const {
    if (item.kind == Option::library)
        return find(item.name, linkage_in(item.state), skipped);
    Strings paths{item.name};
    if (script && item.name.starts_with('/'))
        paths.insert(paths.begin(), m_sysroot + item.name);
    else if (script)
        paths.insert(paths.begin(), in_folder(folder_of(script->path), item.name));
    for (const std::string& path : paths)
        if (m_binaries->has(path))
            return &m_binaries->open(path);
    return script ? find_file(item.name) : nullptr;
}

const std::vector<const Binary*>& LibrarySearch::parts_of(const Binary& library) const {
    const auto [entry, is_new] = m_parts.try_emplace(&library);
    std::vector<const Binary*>& parts = entry->second;
    if (!is_new)
        return parts;
    if (!library.is_script()) {
        parts.push_back(&library);
        return parts;
    }
    for (const LinkItem& item : read_linker_script(library.contents.bytes, {})) {
        // The start or the end of a group.
        if (item.name.empty())
            continue;
        if (const Binary* part = find(item, &library))
            parts.push_back(part);
    }
    return parts;
}

bool LibrarySearch::provides(const Binary& library, const HashedName& symbol) const {
    return std::ranges::any_of(parts_of(library), [&](const Binary* part) { return part->defines(symbol); });
}

void LibrarySearch::for_each_provided(const Binary& library,
                                      const std::function<void(std::string_view)>& visit) const {
    try {
        for (const Binary* part : parts_of(library)) {
            if (part->image)
                part->image->for_each_export([&](const Symbol& symbol) { visit(symbol.name); });
            if (part->archive)
                for (const Archive::IndexEntry& entry : part->archive->index())
                    visit(entry.symbol);
        }
    } catch (const Error&) {
        return;
    }
}

bool is_system_folder(const std::string& folder, System& system) {
    const std::string real = system.real_path(folder);
    if (matches_any(library_tables().system_folders, real))
        return true;
    // A wheel or a project may lie deep inside a conda prefix; the prefix's own libraries do not.
    return system.is_folder(real + "/../conda-meta") || system.is_folder(real + "/../../conda-meta");
}

} // namespace cudacc
