#include "loader/python_module.h"

#include "loader/python_imports.h"
#include "toolchain/site_packages.h"
#include "util/files.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

constexpr size_t k_longest_import_chain = 200;

bool is_library_file(const std::string& path) {
    return matches_any({"*.so", "*.so.[0-9]*"}, file_name(path));
}

// The wildcards of a framework start at the folder that holds its package.
Strings libraries_beside(const std::string& package, const Strings& wildcards) {
    Strings paths;
    for (const std::string& wildcard : wildcards)
        append(paths, expand_below(folder_of(package), wildcard));
    return paths;
}

// Whether a Python source opens libraries by name, as with ctypes.CDLL.
bool opens_libraries(std::string_view source) {
    return std::ranges::any_of(package_tables().loader_calls,
                               [&](const std::string& call) { return contains(source, call); });
}

class ImportWalk {
public:
    ImportWalk(const PythonEnvironment& environment, std::string package)
        : m_environment(environment), m_package(std::move(package)) {}

    // Importing a.b.c imports a and a.b first.
    void follow(const Strings& names, bool is_certain, size_t depth = 0) {
        if (names.empty() || depth > k_longest_import_chain)
            return;
        if (names[0] != m_package)
            add_once(m_module.imported, names[0]);
        if (is_certain && !m_roots.contains(names[0]))
            enter(names[0]);
        if (!m_roots.contains(names[0]))
            return;
        std::string place = m_roots.at(names[0]);
        for (size_t count = 1; count <= names.size() && !place.empty(); count++) {
            visit(place, {names.begin(), names.begin() + static_cast<long>(count)}, is_certain, depth);
            if (count < names.size())
                place = submodule(place, names[count]);
        }
    }

    void add_part(const PythonModule::Part& part) {
        const auto known = std::ranges::find(m_module.parts, part.path, &PythonModule::Part::path);
        if (known == m_module.parts.end())
            m_module.parts.push_back(part);
        else
            known->is_required |= part.is_required;
    }

    PythonModule result() {
        if (m_loaders.empty())
            return m_module;
        for (const std::string& folder : m_environment.library_folders())
            for (const std::string& file : list_folder(folder))
                if (is_library_file(file) && is_named_in_loaders(library_name_of(file)))
                    m_module.opened.push_back(in_folder(folder, file));
        return m_module;
    }

private:
    void enter(const std::string& package) {
        const std::string root = m_environment.find_module(package);
        const bool is_pythons_own =
            exists(folder_of(root) + "/os.py") || folder_of(root).ends_with("/lib-dynload");
        const bool is_foreign = package != m_package;
        if (is_pythons_own && is_foreign)
            m_roots[package] = "";
        else
            m_roots[package] = root;
        if (root.empty())
            return;
        for (const Framework& framework : package_tables().frameworks) {
            if (framework.name != package)
                continue;
            for (const Strings& wildcards : {framework.global, framework.loads})
                for (const std::string& path : libraries_beside(root, wildcards))
                    add_part(
                        {.path = path, .is_imported = true, .is_required = true, .is_foreign = is_foreign});
        }
    }

    // Most of what `from a import b` names is no module, and the same names come again and again.
    const std::string& submodule(const std::string& place, const std::string& name) {
        const auto [entry, is_new] = m_submodules.try_emplace({place, name});
        if (is_new && !place.ends_with(".py"))
            entry->second = find_module_in(place, name, m_environment.suffixes);
        return entry->second;
    }

    void visit(const std::string& place, Strings name, bool is_certain, size_t depth) {
        // A module is read a second time only if its import has now become certain.
        const auto [entry, is_new] = m_is_certain.try_emplace(place, is_certain);
        if (!is_new && (entry->second || !is_certain))
            return;
        entry->second = is_certain;
        if (is_library_file(place)) {
            add_part({.path = place,
                      .is_imported = true,
                      .is_required = is_certain,
                      .is_foreign = name[0] != m_package});
            return;
        }
        const bool is_package = is_folder(place);
        std::string path = place;
        if (is_package)
            path += "/__init__.py";
        const Contents source = System::real().read_or_empty(path);
        if (opens_libraries(source.bytes))
            m_loaders.push_back(source);
        if (!is_package)
            name.pop_back();
        for (const PythonImport& import : read_python_imports(source.bytes))
            follow(absolute_name(import.module, name), is_certain && import.is_certain, depth + 1);
    }

    static Strings absolute_name(const std::string& module, Strings package) {
        const size_t dots = std::min(module.find_first_not_of('.'), module.size());
        if (dots > package.size())
            return {};
        if (dots == 0)
            return split(module, ".");
        // One dot is the package itself, and each further one goes up a level.
        package.resize(package.size() - dots + 1);
        append(package, split(module, "."));
        return package;
    }

    bool is_named_in_loaders(const std::string& library) const {
        if (library.empty())
            return false;
        const Strings spellings{"lib" + library + ".", "'" + library + "'", '"' + library + '"'};
        for (const Contents& source : m_loaders)
            for (const std::string& spelling : spellings)
                if (contains(source.bytes, spelling))
                    return true;
        return false;
    }

    const PythonEnvironment& m_environment;
    std::string m_package;
    std::map<std::string, std::string> m_roots; // "" for a package that is not followed
    std::map<std::pair<std::string, std::string>, std::string> m_submodules;
    PythonModule m_module;
    std::map<std::string, bool> m_is_certain;
    std::vector<Contents> m_loaders; // the sources that open libraries by name
};

// A package may hold a build for each of several Pythons.
bool is_for_other_python(const std::string& path, const Strings& suffixes) {
    const size_t tag = path.rfind(".cpython-");
    return tag != std::string::npos && !suffixes.empty() && !is_in(path.substr(tag), suffixes);
}

Error no_such_module(const std::string& name, const PythonEnvironment& environment) {
    PythonEnvironment any_python = environment;
    any_python.suffixes.clear();
    const std::string other = any_python.find_module(name);
    if (other.empty() || other.ends_with(environment.suffixes[0]))
        return Error(fmt::format("{} has no module {}", environment.interpreter, name));
    return Error(fmt::format("{} was built for a Python other than {}: install it again", other,
                             environment.interpreter));
}

} // namespace

PythonModule PythonModule::read(const std::string& name, const PythonEnvironment& environment) {
    const std::string place = environment.find_module(name);
    if (is_in(name, environment.built_in))
        return {};
    if (place.empty())
        throw no_such_module(name, environment);
    const Strings names = split(name, ".");
    ImportWalk walk(environment, names[0]);
    walk.follow(names, true);
    Strings files{place};
    if (is_folder(place))
        files = files_below(place);
    for (const std::string& path : files)
        if (is_library_file(path) && !is_for_other_python(path, environment.suffixes))
            walk.add_part({path});
    return walk.result();
}

std::vector<const Framework*> frameworks_of(const Binary& file) {
    std::vector<const Framework*> frameworks;
    for (const std::string& soname : file.image->needed)
        if (const Framework* framework = framework_of_library(soname))
            add_once(frameworks, framework);
    return frameworks;
}

bool import_framework(const Framework& framework, const PythonEnvironment& environment, Binaries& binaries,
                      LoaderSettings& settings) {
    const std::string place = environment.find_module(framework.name);
    if (!is_file(place + "/__init__.py"))
        return false;
    // These are opened with RTLD_GLOBAL, so they lend their symbols to every file, as a preloaded library
    // does.
    for (const std::string& path : libraries_beside(place, framework.global)) {
        make_resident(binaries.open(path), binaries, settings);
        add_once(settings.preload, path);
    }
    for (const std::string& path : libraries_beside(place, framework.loads))
        make_resident(binaries.open(path), binaries, settings);
    return true;
}

// A library from LD_LIBRARY_PATH or the system is left out. The next search finds it again, and so keeps its
// route.
void make_resident(const Binary& file, Binaries& binaries, LoaderSettings& settings) {
    if (!file.image || is_in(&file, settings.resident))
        return;
    const Loading loading = find_dependencies(file, binaries, settings);
    for (size_t i = 0; i < loading.files.size(); i++)
        if (!loading.files[i]->image->soname.empty() &&
            !is_one_of(loading.routes[i].kind, Route::library_path, Route::system))
            add_once(settings.resident, loading.files[i]);
}

} // namespace cudacc
