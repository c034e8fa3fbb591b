// Finding -lname as the linker does.
#pragma once

#include "binary/binaries.h"
#include "command/link_command.h"

#include <map>
#include <memory>

namespace cudacc {

// Only static_only changes what -l finds. The others rank a family's libraries.
enum class Linkage { prefer_shared, prefer_static, static_only, shared_only };
Linkage linkage_in(InputState state);

class LibrarySearch {
public:
    LibrarySearch(Binaries& binaries, Strings folders, Machine machine, std::string sysroot = "");

    Binaries& binaries() const { return *m_binaries; }
    const Strings& folders() const { return m_folders; }
    Machine machine() const { return m_machine; }
    LibrarySearch in(Strings other_folders) const;

    // `name` is what follows -l. Files for another machine are passed over, and noted in `skipped`.
    const Binary* find(const std::string& name, Linkage linkage = Linkage::prefer_shared,
                       std::vector<const Binary*>* skipped = nullptr) const;
    // By its whole name, as -l:file does.
    const Binary* find_file(const std::string& file) const { return find(":" + file); }
    // Each libname.so.N with its own soname, in the first folder that has any.
    std::vector<const Binary*> find_versioned(const std::string& name) const;
    // The names of a folder's files that start with "lib".
    const Strings& files_in(const std::string& folder) const;
    // The library in a folder for each name that -l could take.
    std::vector<const Binary*> all_in(const std::string& folder, Linkage linkage) const;

    // An input of the command, or of the script that is given.
    const Binary* find(const LinkItem& item, const Binary* script = nullptr,
                       std::vector<const Binary*>* skipped = nullptr) const;
    // Like Binary::defines, but it also looks through a linker script.
    bool provides(const Binary& library, const HashedName& symbol) const;
    // A library that proves to be damaged provides no more.
    void for_each_provided(const Binary& library, const std::function<void(std::string_view)>& visit) const;

    // The files that a linker script names, or else the library itself.
    const std::vector<const Binary*>& parts_of(const Binary& library) const;

private:
    Binaries* m_binaries;
    Strings m_folders;
    Machine m_machine;
    std::string m_sysroot;
    // By the folder's real path, and shared with the searches that `in` makes. gcc names /usr/lib's thousands
    // of files under four paths.
    std::shared_ptr<std::map<std::string, Strings>> m_listings;
    mutable std::unordered_map<const Binary*, std::vector<const Binary*>> m_parts;
};

// The distribution's, the compiler's or a conda prefix's, as opposed to a project's own.
bool is_system_folder(const std::string& folder, System& system = System::real());

} // namespace cudacc
