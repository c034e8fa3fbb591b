#include "link/model.h"

#include "journal/age_marks.h"
#include "link/device_code.h"

namespace cudacc {
namespace {

LibrarySearch search_for(const LinkCommand& command, LinkerKind linker, Binaries& binaries) {
    const Machine machine = machine_of(command, binaries);
    Strings folders = command.library_folders;
    append(folders, builtin_library_folders(linker, command.sysroot, machine.multiarch()));
    return {binaries, folders, machine, command.sysroot};
}

// The user's own, and those of the wheels whose headers the command names.
Strings preferred_folders(const CallFacts& call, const Toolkit& toolkit, System& system) {
    Strings folders = call.library_folders;
    for (const std::string& headers : toolkit.wheel_include_folders)
        if (system.is_among(headers, call.include_folders))
            folders.push_back(folder_of(headers) + "/lib");
    return folders;
}

// The members of a thin archive and the files of a linker script lie elsewhere.
bool may_hold_repaired_object(const Binary& input, const AgeMarks& marks) {
    if (input.object)
        return marks.may_be_old(input.contents.bytes.size());
    if (!input.archive)
        return input.is_script();
    const auto is_marked = [&](const Archive::Member& member) {
        return marks.may_be_old(member.bytes.size());
    };
    return input.archive->is_thin() || std::ranges::any_of(input.archive->members(), is_marked);
}

} // namespace

LinkModel::LinkModel(const CallFacts& facts, const Invocation& ld, const Toolkit& cuda,
                     const Origins& known_origins, Binaries& binaries)
    : call(facts), command(ld.command), linker(kind_of_linker(ld.program)), toolkit(cuda),
      origins(known_origins), search(search_for(command, linker, binaries)),
      families(search, preferred_folders(call, toolkit, binaries.system()), toolkit) {}

const Resolution& LinkModel::resolution() const {
    if (!m_resolution)
        m_resolution = resolve(command, search, linker);
    return *m_resolution;
}

std::vector<const Binary*> LinkModel::own_objects() const {
    return filtered(resolution().objects, [this](const Binary* file) { return is_users_own(*file); });
}

std::vector<const Binary*> LinkModel::own_objects_and_members() const {
    std::vector<const Binary*> objects =
        filtered(own_objects(), [](const Binary* file) { return file->member_name.empty(); });
    std::unordered_set<const Binary*> archives;
    for (const NamedLibrary& library : resolution().libraries)
        if (is_users_own(*library.file) && archives.insert(library.file).second)
            append(objects, library.file->members());
    return filtered(objects, [](const Binary* file) { return file->object.has_value(); });
}

std::vector<const Binary*> LinkModel::own_shared_libraries() const {
    std::vector<const Binary*> files;
    for (const NamedLibrary& library : resolution().libraries)
        if (library.file->image && is_users_own(*library.file))
            add_once(files, library.file);
    return files;
}

const std::vector<const Binary*>& LinkModel::named_inputs() const {
    if (m_named_inputs)
        return *m_named_inputs;
    const LibrarySearch own_folders =
        search.in(filtered(command.library_folders, [&](const std::string& folder) {
            return !is_system_folder(folder, system()) && !is_in_toolkit(folder + "/");
        }));
    std::vector<const Binary*> inputs;
    for (const LinkItem& item : command.items)
        if (is_one_of(item.kind, Option::input, Option::library))
            if (const Binary* input = own_folders.find(item))
                inputs.push_back(input);
    return m_named_inputs.emplace(std::move(inputs));
}

bool LinkModel::may_have_repaired_objects() const {
    for (const auto& [source, repairs] : call.inputs.repairs_by_source)
        if (!repairs.empty())
            return true;
    for (const LinkItem& item : command.items)
        if (item.name.starts_with(call.scratch + "/"))
            return true;
    const AgeMarks marks(call.settings, system());
    return !marks.empty() && std::ranges::any_of(named_inputs(), [&](const Binary* input) {
        return may_hold_repaired_object(*input, marks);
    });
}

bool LinkModel::is_in_toolkit(const std::string& path) const {
    const std::string folder = folder_of(path);
    return system().is_among(folder, toolkit.library_folders) ||
           system().is_among(folder, toolkit.stub_folders);
}

bool LinkModel::is_users_own(const Binary& file) const {
    const std::string folder = folder_of(file.path);
    const auto [entry, is_new] = m_is_system_folder.try_emplace(folder);
    if (is_new)
        entry->second = is_system_folder(folder, system()) || is_in_toolkit(file.path);
    const std::string library = library_name_of(file.path);
    return !entry->second && (library.empty() || !family_of_library(library));
}

bool LinkModel::is_generated(const Binary& object) const {
    if (is_result_of_device_link(object))
        return true;
    return is_in_scratch(object) && object.member_name.empty() && !origins.of(object);
}

bool LinkModel::is_in_scratch(const Binary& file) const {
    return file.path.starts_with(call.scratch + "/");
}

bool LinkModel::is_cross_build() const {
    // conda's compilers have a sysroot, and build for this machine all the same.
    return search.machine() != Machine::host() ||
           (!command.sysroot.empty() && !contains(command.sysroot, "conda"));
}

} // namespace cudacc
