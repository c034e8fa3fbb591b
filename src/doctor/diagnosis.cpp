#include "doctor/diagnosis.h"

#include "binary/loader_cache.h"
#include "doctor/remedy_search.h"
#include "doctor/search_order.h"
#include "toolchain/site_packages.h"
#include "util/files.h"

namespace cudacc {
namespace {

// Newer than any update of a major version of CUDA.
constexpr int k_any_update = 99;

void add_unmet(std::vector<UnmetSymbols>& unmet, const MissingSymbol& symbol) {
    if (unmet.empty() || unmet.back().user != symbol.user)
        unmet.push_back({symbol.user});
    unmet.back().symbols.emplace_back(symbol.name);
}

// How LD_PRELOAD is to name the library. The soname will do where the loader finds the right file by itself.
std::string preload_entry_for(const Remedy& remedy) {
    const bool loader_finds_it = remedy.folder.empty() && !remedy.symbols.empty() && !remedy.hidden_by;
    if (loader_finds_it)
        return remedy.library->soname();
    return tidy_path(remedy.library->path);
}

// The major version of CUDA in the first of these folders that has wheels of just one; 0 if none has.
int cuda_major_of_wheels(const Strings& sites) {
    for (const std::string& site : sites) {
        const std::vector<int> versions = nvidia_wheel_versions(site);
        if (versions.size() == 1)
            return versions[0];
    }
    return 0;
}

// The toolkit in use if it can serve that major version, or else another installed one. 0 stands for any
// version.
Toolkit installed_toolkit_for(int cuda_major, const Toolkit& in_use) {
    if (is_one_of(cuda_major, 0, in_use.release.generation))
        return in_use;
    if (!in_use.release && in_use.is_installed())
        return in_use;
    // The newest of a major version serves code from all the others.
    return Toolkit::for_release({cuda_major, k_any_update});
}

} // namespace

LoaderSettings Diagnosis::environment() const {
    LoaderSettings settings;
    for (const Binary* library : search_order) {
        if (const auto remedy = std::ranges::find(remedies, library, &Remedy::library);
            remedy != remedies.end())
            settings.preload.push_back(preload_entry_for(*remedy));
        else
            settings.preload.push_back(tidy_path(library->path));
    }
    for (const Remedy& remedy : remedies) {
        // A preloaded library is known by its soname. One that has none must be found by its file name.
        if (remedy.symbols.empty() && remedy.library->image->soname.empty())
            add_once(settings.library_path, folder_of(tidy_path(remedy.library->path)));
        else
            add_once(settings.preload, preload_entry_for(remedy));
    }
    return settings;
}

int major_of_runtime(const std::string& soname) {
    constexpr std::string_view runtime = "libcudart.so.";
    if (!soname.starts_with(runtime))
        return 0;
    return leading_number(soname.substr(runtime.size()));
}

int cuda_major_of(const Binary& file) {
    if (const std::vector<CudaVersion> makers = file.makers(); !makers.empty())
        return makers.back().generation;
    const std::string* runtime = find_first(file.image->needed, major_of_runtime);
    if (!runtime)
        return 0;
    return major_of_runtime(*runtime);
}

Diagnostician::Diagnostician(Toolkit toolkit, System& system)
    : m_toolkit(std::move(toolkit)), m_binaries(system) {}

// In an environment its wheels come first, since those are what its other packages load.
const Toolkit& Diagnostician::toolkit_for(const Binary& file, const LoadContext& context) {
    int wanted = cuda_major_of(file);
    if (wanted == 0)
        wanted = context.cuda_major;
    const auto [entry, is_new] = m_toolkits.try_emplace({wanted, context.python});
    Toolkit& toolkit = entry->second;
    if (!is_new)
        return toolkit;
    Strings sites;
    if (context.python)
        sites = context.python->site_folders();
    if (wanted == 0)
        wanted = cuda_major_of_wheels(sites);
    const Toolkit installed = installed_toolkit_for(wanted, m_toolkit);
    toolkit.release = installed.release;
    for (const std::string& site : sites)
        toolkit.add_wheels(site);
    append(toolkit.library_folders, installed.library_folders);
    toolkit.stub_folders = installed.stub_folders;
    // The driver's symbols are the same in every toolkit.
    if (toolkit.stub_folders.empty())
        toolkit.stub_folders = m_toolkit.stub_folders;
    return toolkit;
}

Strings Diagnostician::spare_folders(const PythonEnvironment* python) {
    const auto [entry, is_new] = m_spare_folders.try_emplace(python);
    if (is_new && python)
        entry->second = python->library_folders();
    if (is_new)
        append(entry->second, m_toolkit.library_folders);
    return entry->second;
}

Diagnosis Diagnostician::examine(const Binary& file, const LoadContext& context) {
    Diagnosis diagnosis{&file, model_loading(file, m_binaries, context.loader)};
    if (diagnosis.loading.lacks_nothing())
        return diagnosis;
    const Loading repaired = find_remedies(diagnosis, context, *this);
    diagnosis.search_order = required_search_order(diagnosis, context.loader, m_binaries);
    diagnosis.absent_libraries = repaired.missing_libraries;
    diagnosis.absent_versions = repaired.missing_versions;
    for (const MissingSymbol& symbol : repaired.missing_symbols) {
        if (is_left_to_host(symbol, file, context))
            diagnosis.host_symbols.emplace_back(symbol.name);
        else if (diagnosis.absent_libraries.empty() &&
                 !is_in(symbol.version, repaired.missing_versions, &MissingVersion::version))
            add_unmet(diagnosis.unmet_symbols, symbol);
    }
    return diagnosis;
}

Strings Diagnostician::third_party_libraries_with(std::string_view symbol, Machine machine) {
    const HashedName name(symbol);
    Strings sonames;
    for (const LoaderCache::Entry& entry : LoaderCache::of_this_machine().entries())
        if (const Binary& library = m_binaries.open(std::string(entry.path));
            library.machine == machine && library.defines(name))
            add_once(sonames, library.soname());
    return sonames;
}

Strings Diagnostician::other_versions_of(const std::string& soname, Machine machine,
                                         const LoadContext& context) {
    Strings folders = spare_folders(context.python);
    append(folders, context.loader.library_path);
    append(folders, default_loader_folders(machine));
    const LibrarySearch search(m_binaries, folders, machine);
    return mapped(search.find_versioned(library_name_of(soname)), &Binary::soname);
}

} // namespace cudacc
