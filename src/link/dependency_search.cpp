#include "link/dependency_search.h"

#include "binary/loader_cache.h"
#include "toolchain/linker.h"
#include "util/environment.h"

namespace cudacc {

const Strings& DependencySearch::system_folders() {
    if (!m_system_folders) {
        System& system = m_search.binaries().system();
        m_system_folders = filtered(
            m_search.folders(), [&](const std::string& folder) { return is_system_folder(folder, system); });
    }
    return *m_system_folders;
}

Strings DependencySearch::folders_for(const std::string& soname, const Binary& user) {
    // A name with a slash is a path.
    if (contains(soname, "/"))
        return {"."};
    const std::string& sysroot = m_command.sysroot;
    const auto under_sysroot = [&](const std::string& folder) {
        return folder.starts_with('/') ? sysroot + folder : folder;
    };
    Strings folders = m_command.link_path;
    append(folders, mapped(m_command.run_path, under_sysroot));
    append(folders, folder_list(m_search.binaries().system().variable("LD_LIBRARY_PATH")));
    append(folders, mapped(folder_list(user.image->run_path()), under_sysroot));
    for (std::string& folder : folders) {
        folder = replace_all(folder, "${ORIGIN}", "$ORIGIN");
        folder = replace_all(folder, "$ORIGIN", folder_of(user.path));
    }
    if (sysroot.empty()) {
        append(folders, mapped(LoaderCache::of_this_machine().paths_of(soname), folder_of));
        append(folders, system_folders());
    } else {
        append(folders, builtin_library_folders(LinkerKind::bfd, sysroot, m_search.machine().multiarch()));
    }
    return folders;
}

const Binary* DependencySearch::find(const std::string& soname, const Binary& user) {
    const Binary* found = m_search.in(folders_for(soname, user)).find_file(soname);
    if (!found || !found->image)
        return nullptr;
    return found;
}

} // namespace cudacc
