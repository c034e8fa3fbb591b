// What a prebuilt file lacks to load, and which libraries on this machine would supply it.
#pragma once

#include "doctor/contexts.h"
#include "link/provider_choice.h"

namespace cudacc {

// A library that the file should load and does not.
struct Remedy {
    const Binary* library = nullptr;
    const Binary* user = nullptr;
    // The names or versions that it is needed for. Empty if the loader only fails to find it.
    Strings symbols = {};
    // The folder to add to the run path; empty if the loader needs none.
    std::string folder = {};
    // The folders that the loader tried in vain.
    Strings searched = {};
    // The file of the same name that the loader takes in its place: an older one, or no library at all.
    // No change to the examined file repairs that.
    const Binary* hidden_by = nullptr;
    Route::Kind hidden_through = Route::given;
};

struct UnmetSymbols {
    const Binary* user = nullptr;
    Strings symbols;
};

struct Diagnosis {
    const Binary* file = nullptr;
    // As the file is now.
    Loading loading;
    std::vector<Remedy> remedies;
    // Empty unless it matters: see search_order.h.
    std::vector<const Binary*> search_order;
    // What no remedy supplies. While a library is absent no symbol is listed, since that library may define
    // it.
    std::vector<MissingLibrary> absent_libraries;
    std::vector<MissingVersion> absent_versions;
    std::vector<UnmetSymbols> unmet_symbols;
    // Names that a library leaves to the program that loads it, such as Python's.
    Strings host_symbols;

    // What must be preloaded, and added to LD_LIBRARY_PATH, for the remedies to take effect.
    LoaderSettings environment() const;
};

// 13 for libcudart.so.13, and 0 for any other library.
int major_of_runtime(const std::string& soname);
// The major version of CUDA that a file was built for, by its device code or its runtime; 0 if it does not
// show.
int cuda_major_of(const Binary& file);

class Diagnostician {
public:
    explicit Diagnostician(Toolkit toolkit, System& system = System::real());

    Binaries& binaries() { return m_binaries; }
    Diagnosis examine(const Binary& file, const LoadContext& context);
    // The toolkit that the file's libraries may come from, with the wheels of its environment.
    const Toolkit& toolkit_for(const Binary& file, const LoadContext& context);
    // Libraries of the system that have the name, but that nothing says are meant.
    Strings third_party_libraries_with(std::string_view symbol, Machine machine);
    // The same library in other versions: libcudart.so.13 for libcudart.so.10.2.
    Strings other_versions_of(const std::string& soname, Machine machine, const LoadContext& context);
    // Where a library may lie that the loader does not find: the environment's packages, and the toolkit.
    Strings spare_folders(const PythonEnvironment* python);

private:
    Toolkit m_toolkit;
    Binaries m_binaries;
    std::map<std::pair<int, const PythonEnvironment*>, Toolkit> m_toolkits;
    std::map<const PythonEnvironment*, Strings> m_spare_folders;
};

} // namespace cudacc
