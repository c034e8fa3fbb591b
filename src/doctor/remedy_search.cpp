#include "doctor/remedy_search.h"

#include "binary/loader_cache.h"
#include "util/files.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

constexpr int k_most_rounds = 8;

// A versioned name belongs to a library that is named already, and so may any name of a file whose
// library is missing. Another library must not stand in for that one.
bool may_take_provider(const MissingSymbol& symbol, const Loading& loading) {
    return symbol.version.empty() &&
           std::ranges::none_of(loading.missing_libraries, [&](const MissingLibrary& library) {
               return library.user == symbol.user && !is_driver_library(library.soname);
           });
}

Strings folders_near(const Binary& file, const Strings& neighbours) {
    const std::string folder = folder_of(real_path(file.path));
    Strings near = expand_run_path(file.image->run_path(), folder, file.machine);
    append(near, {folder, folder + "/lib", folder + "/../lib", folder + "/../lib64"});
    append(near, neighbours);
    Strings own;
    for (const std::string& candidate : near)
        if (is_folder(candidate) && !is_among(candidate, own) && !is_system_folder(candidate))
            own.push_back(tidy_path(candidate));
    return own;
}

// With a slash, so that the loader takes this very file and does not search for its name.
std::string explicit_path_of(const Remedy& remedy) {
    const std::string& path = remedy.library->path;
    if (contains(path, "/"))
        return path;
    return "./" + path;
}

void add_reason(Remedy& remedy, const Binary* user, std::string_view symbol_or_version) {
    if (!remedy.user)
        remedy.user = user;
    add_once(remedy.symbols, std::string(symbol_or_version));
}

// What another copy of a loaded library would supply: missing versions, or else missing symbols. The result
// has no user if the copy supplies neither.
Remedy replacement_by(const Binary& copy, const Binary& loaded, const std::vector<MissingVersion>& versions,
                      const std::vector<MissingSymbol>& symbols) {
    Remedy remedy{.library = &copy, .hidden_by = &loaded};
    for (const MissingVersion& missing : versions)
        if (missing.library == &loaded && is_in(missing.version, copy.image->versions))
            add_reason(remedy, missing.user, fmt::format("version {}", missing.version));
    if (remedy.user)
        return remedy;
    for (const MissingSymbol& missing : symbols)
        if (copy.image->binds(HashedName(missing.name), missing.version))
            add_reason(remedy, missing.user, missing.name);
    return remedy;
}

class RemedySearch {
public:
    RemedySearch(Diagnostician& diagnostician, const LoadContext& context, Diagnosis& diagnosis)
        : m_binaries(diagnostician.binaries()), m_context(context), m_file(*diagnosis.file),
          m_remedies(diagnosis.remedies), m_toolkit(diagnostician.toolkit_for(m_file, context)),
          m_near(folders_near(m_file, context.neighbours)), m_folders(m_near) {
        append(m_folders, m_toolkit.library_folders);
        append(m_folders, diagnostician.spare_folders(context.python));
    }

    Loading run(Loading loading) {
        for (int round = 0; round < k_most_rounds; round++) {
            if (!find_more(loading))
                break;
            // By path, so that the stub can stand for a driver that this machine lacks.
            LoaderSettings settings = m_context.loader;
            settings.preload = mapped(m_remedies, explicit_path_of);
            append(settings.preload, m_context.loader.preload);
            loading = model_loading(m_file, m_binaries, settings);
        }
        return loading;
    }

private:
    // Stops after the first step that adds a library, since that library may supply what the later steps
    // would look for.
    bool find_more(const Loading& loading) {
        const size_t before = m_remedies.size();
        find_libraries(loading);
        if (m_remedies.size() == before)
            find_newer_copies(loading);
        if (m_remedies.size() == before)
            find_symbols(loading);
        return m_remedies.size() > before;
    }

    // "" if the library needs no run path, or must not have one.
    std::string run_path_for(const Binary& library) const {
        std::string folder = tidy_path(folder_of(library.path));
        if (is_stub_folder(folder) || is_in(&library, m_context.loader.resident))
            return "";
        Strings folders = m_context.loader.library_path;
        append(folders,
               expand_run_path(m_file.image->run_path(), folder_of(real_path(m_file.path)), m_file.machine));
        const Binary* found = find_loadable(library.soname(), folders, m_file.machine, m_binaries);
        if (!found)
            return folder;
        // The loader may find the library of the same soname from another toolkit.
        if (!same_file(found->path, library.path) && is_among(folder, m_toolkit.library_folders))
            return folder;
        return "";
    }

    void add(const Remedy& remedy) {
        const auto known = std::ranges::find(m_remedies, remedy.library, &Remedy::library);
        if (known == m_remedies.end()) {
            m_remedies.push_back(remedy);
            return;
        }
        for (const std::string& symbol : remedy.symbols)
            add_once(known->symbols, symbol);
    }

    void find_libraries(const Loading& loading) {
        for (const MissingLibrary& missing : loading.missing_libraries) {
            Strings folders;
            // The loader stopped at an unusable file, so a later folder of its own search may have the
            // library.
            if (missing.unusable)
                folders = missing.searched;
            append(folders, m_near);
            folders.push_back(folder_of(missing.user->path));
            append(folders, m_folders);
            if (const Binary* library = find_loadable(missing.soname, folders, m_file.machine, m_binaries))
                add({library, missing.user, {}, run_path_for(*library), missing.searched, missing.unusable});
        }
    }

    // The other files with a loaded library's soname, best first.
    std::vector<const Binary*> copies_of(const Binary& loaded, const Route& route) const {
        if (!route.user || is_part_of_glibc(loaded))
            return {};
        Strings folders =
            expand_run_path(route.user->image->run_path(), folder_of(route.user->path), m_file.machine);
        append(folders, m_context.loader.library_path);
        append(folders, m_folders);
        Strings paths =
            mapped(folders, [&](const std::string& folder) { return in_folder(folder, loaded.soname()); });
        append(paths, LoaderCache::of_this_machine().paths_of(loaded.soname()));
        std::vector<const Binary*> copies;
        for (const std::string& path : paths) {
            if (!m_binaries.has(path) || same_file(path, loaded.path) ||
                is_stub_folder(folder_of(real_path(path))))
                continue;
            const Binary& copy = m_binaries.open(path);
            if (copy.machine == m_file.machine && why_unusable(copy).empty())
                copies.push_back(&copy);
        }
        return copies;
    }

    std::vector<MissingSymbol> symbols_to_supply(const Loading& loading) const {
        return filtered(loading.missing_symbols, [this](const MissingSymbol& symbol) {
            return !is_left_to_host(symbol, m_file, m_context);
        });
    }

    void find_newer_copies(const Loading& loading) {
        const std::vector<MissingSymbol> symbols = symbols_to_supply(loading);
        if (symbols.empty() && loading.missing_versions.empty())
            return;
        for (size_t i = 0; i < loading.files.size(); i++) {
            const Binary& loaded = *loading.files[i];
            for (const Binary* copy : copies_of(loaded, loading.routes[i])) {
                Remedy remedy = replacement_by(*copy, loaded, loading.missing_versions, symbols);
                if (!remedy.user)
                    continue;
                remedy.hidden_through = loading.routes[i].kind;
                add(remedy);
                break;
            }
        }
    }

    void find_symbols(const Loading& loading) {
        const std::vector<MissingSymbol> wanted =
            filtered(symbols_to_supply(loading),
                     [&](const MissingSymbol& symbol) { return may_take_provider(symbol, loading); });
        const ProjectLibraries neighbours(
            LibrarySearch(m_binaries, m_near, m_file.machine), Linkage::shared_only,
            mapped(wanted, [](const MissingSymbol& symbol) { return HashedName(symbol.name); }), m_file.path);
        Strings folders = m_context.loader.library_path;
        append(folders, default_loader_folders(m_file.machine));
        const FamilySearch families(LibrarySearch(m_binaries, folders, m_file.machine), {}, m_toolkit);
        for (const MissingSymbol& symbol : wanted) {
            const Provider known = families.find(HashedName(symbol.name), Linkage::shared_only);
            const Binary* library = choose_provider(symbol.name, known, neighbours, nullptr).file;
            if (library && !is_in(library->soname(), loading.missing_libraries, &MissingLibrary::soname))
                add({library, symbol.user, {std::string(symbol.name)}, run_path_for(*library)});
        }
    }

    Binaries& m_binaries;
    const LoadContext& m_context;
    const Binary& m_file;
    std::vector<Remedy>& m_remedies;
    const Toolkit& m_toolkit;
    Strings m_near;
    Strings m_folders; // m_near, and then every other place to look
};

} // namespace

Loading find_remedies(Diagnosis& diagnosis, const LoadContext& context, Diagnostician& diagnostician) {
    return RemedySearch(diagnostician, context, diagnosis).run(diagnosis.loading);
}

bool is_part_of_glibc(const Binary& library) {
    return is_in("GLIBC_PRIVATE", library.image->versions) ||
           is_in("GLIBC_PRIVATE", library.image->version_needs, &VersionNeed::version);
}

bool is_left_to_host(const MissingSymbol& symbol, const Binary& file, const LoadContext& context) {
    if (context.loader.host && is_pythons_symbol(symbol.name))
        return false;
    return file.image->interpreter.empty() && matches_any(library_tables().host_symbols, symbol.name);
}

} // namespace cudacc
