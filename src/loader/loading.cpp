#include "loader/loading.h"

#include "binary/loader_cache.h"
#include "link/library_search.h"
#include "loader/binding.h"
#include "util/environment.h"
#include "util/files.h"

namespace cudacc {
namespace {

Strings paths_in(const Strings& folders, const std::string& soname, Machine machine) {
    Strings paths;
    for (const std::string& folder : folders) {
        for (const std::string& subfolder : subfolders_tried_in(folder, machine))
            paths.push_back(in_folder(in_folder(folder, subfolder), soname));
        paths.push_back(in_folder(folder, soname));
    }
    return paths;
}

Strings cached_paths(const std::string& soname, Machine machine) {
    return filtered(LoaderCache::of_this_machine().paths_of(soname),
                    [&](const std::string& path) { return !is_for_other_processor(path, machine); });
}

const Binary* first_usable(const Strings& paths, Machine machine, Binaries& binaries) {
    for (const std::string& path : paths) {
        if (!binaries.has(path))
            continue;
        const Binary& library = binaries.open(path);
        if (library.machine == machine && why_unusable(library).empty())
            return &library;
    }
    return nullptr;
}

bool is_usable(const Binary* library) {
    return library && why_unusable(*library).empty();
}

// "usr" for /usr/lib.
std::string top_folder_of(const std::string& path) {
    return split(real_path(path) + "/.", "/")[0];
}

class Loader {
public:
    Loader(const Binary& file, Binaries& binaries, const LoaderSettings& settings)
        : m_binaries(binaries), m_settings(settings), m_machine(file.machine) {
        std::string origin = settings.origin;
        if (origin.empty())
            origin = origin_of(file);
        add(file, 0, origin, {});
        if (settings.host) {
            m_program = 1;
            add(*settings.host, m_program, origin_of(*settings.host), {});
            m_loaded[0].loader = m_program;
        }
        for (const std::string& entry : settings.library_path)
            append(m_library_path, run_path_of(m_program, entry));
    }

    void load_all() {
        for (const std::string& name : m_settings.optional_preload)
            if (is_usable(find(name, m_program).file))
                load(name, m_program);
        for (const std::string& path : m_settings.preload) {
            load(path, 0);
            m_by_name.emplace(file_name(path), m_by_name.at(path));
        }
        for (size_t i = 0; i < m_loaded.size(); i++)
            for (const std::string& name : m_result.files[i]->image->needed)
                load(name, i);
    }

    const LibrariesByName& libraries_by_name() const { return m_by_name; }
    Loading result() { return std::move(m_result); }

private:
    struct Loaded {
        size_t loader; // the index of the file that loaded it
        std::string origin;
    };
    struct Found {
        const Binary* file = nullptr;
        Route::Kind route = Route::given;
    };

    // The kernel follows links to a program; the loader does not follow them to a library.
    static std::string origin_of(const Binary& file) {
        if (file.image->interpreter.empty())
            return folder_of(file.path);
        return folder_of(real_path(file.path));
    }

    void add(const Binary& file, size_t loader, const std::string& origin, const Route& route) {
        m_loaded.push_back({loader, origin});
        m_result.files.push_back(&file);
        m_result.routes.push_back(route);
        m_by_name.emplace(file.image->soname, &file);
    }

    Strings run_path_of(size_t index, const std::optional<std::string>& run_path) const {
        return expand_run_path(run_path.value_or(""), m_loaded[index].origin, m_machine);
    }

    // The RPATH of that file, of the file that loaded it, and so on up to the program. A file that has a
    // RUNPATH neither uses nor lends any RPATH.
    Strings inherited_rpath(size_t user) const {
        if (m_result.files[user]->image->runpath)
            return {};
        Strings folders;
        for (size_t i = user;; i = m_loaded[i].loader) {
            const DynamicImage& ancestor = *m_result.files[i]->image;
            if (!ancestor.runpath)
                append(folders, run_path_of(i, ancestor.rpath));
            if (i == m_program)
                return folders;
        }
    }

    std::vector<std::pair<Route::Kind, Strings>> places_for(size_t user) const {
        return {{Route::run_path, inherited_rpath(user)},
                {Route::library_path, m_library_path},
                {Route::run_path, run_path_of(user, m_result.files[user]->image->runpath)}};
    }

    // The first that is not for another machine, whether or not it will load.
    const Binary* first_of(const Strings& paths) const {
        for (const std::string& path : paths) {
            if (!m_binaries.has(path) && !is_folder(path))
                continue;
            const Binary& file = m_binaries.open(path);
            if (file.machine.fits(m_machine))
                return &file;
        }
        return nullptr;
    }

    const Binary* find_in_system(const std::string& name, size_t user) const {
        const Strings defaults = default_loader_folders(m_machine);
        const Binary* cached = first_of(cached_paths(name, m_machine));
        if (!m_result.files[user]->image->skips_default_folders) {
            if (cached)
                return cached;
            return first_of(paths_in(defaults, name, m_machine));
        }
        // -z nodefaultlib still allows the cache's answer, unless it lies below a default folder.
        const auto holds_it = [&](const std::string& folder) {
            return cached->path.starts_with(folder + "/");
        };
        if (!cached || std::ranges::any_of(defaults, holds_it))
            return nullptr;
        return cached;
    }

    Found find(const std::string& name, size_t user) const {
        if (contains(name, "/"))
            return {first_of(run_path_of(user, name))};
        const std::string& interpreter = m_result.files[m_program]->image->interpreter;
        if (name == file_name(interpreter))
            return {first_of({interpreter})};
        for (const Binary* library : m_settings.resident)
            if (library->soname() == name)
                return {library};
        for (const auto& [route, folders] : places_for(user))
            if (const Binary* library = first_of(paths_in(folders, name, m_machine)))
                return {library, route};
        return {find_in_system(name, user), Route::system};
    }

    void load(const std::string& name, size_t user) {
        if (m_by_name.contains(name))
            return;
        const Found found = find(name, user);
        if (!is_usable(found.file)) {
            m_by_name[name] = nullptr;
            Strings searched;
            for (const auto& [route, folders] : places_for(user))
                append(searched, folders);
            m_result.missing_libraries.push_back({name, m_result.files[user], searched, found.file});
            return;
        }
        const Binary* library = found.file;
        m_by_name[name] = library;
        const auto is_same = [&](const Binary* loaded) {
            return loaded->contents.bytes.size() == library->contents.bytes.size() &&
                   same_file(loaded->path, library->path);
        };
        if (std::ranges::none_of(m_result.files, is_same))
            add(*library, user, folder_of(library->path), {found.route, m_result.files[user], name});
    }

    Binaries& m_binaries;
    const LoaderSettings& m_settings;
    Machine m_machine;
    size_t m_program = 0; // the host if there is one, else the file
    Strings m_library_path;
    Loading m_result;
    std::vector<Loaded> m_loaded; // beside m_result.files
    LibrariesByName m_by_name;
};

} // namespace

LoaderSettings LoaderSettings::of_environment() {
    return {.library_path = library_path_of_environment(),
            .optional_preload = split(variable("LD_PRELOAD"), " :")};
}

Loading model_loading(const Binary& file, Binaries& binaries, const LoaderSettings& settings) {
    Loader loader(file, binaries, settings);
    loader.load_all();
    Loading loading = loader.result();
    for (const Binary* user : loading.files)
        if (user != settings.host)
            check_bindings(*user, loader.libraries_by_name(), loading);
    return loading;
}

Loading find_dependencies(const Binary& file, Binaries& binaries, const LoaderSettings& settings) {
    Loader loader(file, binaries, settings);
    loader.load_all();
    return loader.result();
}

const Binary* find_loadable(const std::string& soname, const Strings& folders, Machine machine,
                            Binaries& binaries) {
    Strings paths = paths_in(folders, soname, machine);
    append(paths, cached_paths(soname, machine));
    if (const Binary* library = first_usable(paths, machine, binaries))
        return library;
    return first_usable(paths_in(default_loader_folders(machine), soname, machine), machine, binaries);
}

bool has_glibc(const Loading& loading, const std::string& version) {
    return std::ranges::any_of(loading.files, [&](const Binary* file) {
        return file->image->soname == "libc.so.6" && is_in("GLIBC_" + version, file->image->versions);
    });
}

std::string why_unusable(const Binary& file) {
    if (file.image && file.image->is_program)
        return "it is a program";
    if (file.image)
        return "";
    if (!file.damage.empty())
        return file.damage;
    if (file.is_script())
        return "it is text, such as a linker script";
    return "it is no shared library";
}

std::string movable_run_path(const std::string& folder, const std::string& origin) {
    if (is_system_folder(folder) || top_folder_of(folder) != top_folder_of(origin))
        return folder;
    const std::string relative = relative_path(folder, origin);
    if (relative == ".")
        return "$ORIGIN";
    return "$ORIGIN/" + relative;
}

} // namespace cudacc
