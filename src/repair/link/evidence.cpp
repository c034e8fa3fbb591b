#include "repair/link/evidence.h"

#include "repair/link/needs.h"
#include "symbols/names.h"
#include "util/files.h"

namespace cudacc {
namespace {

LibrarySearch search_for(const LinkCommand& command, LinkerKind linker, Binaries& binaries) {
    const Machine machine = machine_of(command, binaries);
    Words folders = command.library_folders;
    append(folders, builtin_library_folders(linker, command.sysroot, machine.multiarch()));
    return {binaries, folders, machine, command.sysroot};
}

} // namespace

LinkEvidence::LinkEvidence(const CallFacts& facts, const CommandLine& ld_command, LinkerKind kind,
                           const LinkState& now, const Toolkit& cuda, Binaries& binaries)
    : call(facts), command(ld_command), linker(kind), state(now), toolkit(cuda),
      search(search_for(command, kind, binaries)) {
    if (!state.linked || is_cross_build())
        return;
    const Binary& output = binaries.open_anew(command.output);
    if (output.image && (output.image->interpreter.empty() || exists(output.image->interpreter)))
        loading = model_loading(output, binaries, {call.library_path, {}, folder_of(call.output)});
}

const Resolution& LinkEvidence::resolution() {
    if (!m_resolution)
        m_resolution = resolve(command, search, linker);
    return *m_resolution;
}

FamilySearch& LinkEvidence::families() {
    if (!m_families)
        m_families.emplace(search, call.library_folders, toolkit);
    return *m_families;
}

std::vector<const Need*> LinkEvidence::needs() {
    if (!m_needs)
        m_needs = find_needs(*this);
    std::vector<const Need*> open;
    for (const Need& need : *m_needs)
        if (!m_settled.contains(need.name.text))
            open.push_back(&need);
    return open;
}

void LinkEvidence::settle_all() {
    for (const Need* need : needs())
        settle(*need);
}

std::string LinkEvidence::source_of(const Binary& file) const {
    if (call.sources.empty() || !file.object || !file.member_name.empty() ||
        is_in(file.path, call.other_inputs))
        return "";
    const std::string compiled = file_name(file.object->source_name());
    for (const std::string& source : call.sources) {
        const std::string from_nvcc = stem_of(source) + ".cudafe1.cpp";
        if (compiled == file_name(source) || compiled == from_nvcc ||
            (compiled.starts_with("tmpxft_") &&
             compiled.substr(compiled.find('_', compiled.find('-')) + 1) == from_nvcc))
            return source;
    }
    return "";
}

std::string LinkEvidence::name_of(const Binary& file) const {
    if (std::string source = source_of(file); !source.empty())
        return source;
    if (file.path.ends_with("dlink.o"))
        return "the device link";
    return is_users_own(file) ? file.name() : file_name(file.name());
}

Words LinkEvidence::who_needs(const std::vector<const Need*>& needed) const {
    std::vector<const Binary*> users;
    std::unordered_map<const Binary*, Words> names;
    for (const Need* need : needed) {
        Words& list = names[need->users[0]];
        if (list.empty())
            users.push_back(need->users[0]);
        list.push_back(demangled(need->name.text));
    }
    Words lines;
    for (const Binary* user : users)
        lines.push_back(cat(name_of(*user), " needs ", some_of(names[user])));
    return lines;
}

bool LinkEvidence::is_in_toolkit(const std::string& path) const {
    const std::string folder = folder_of(path);
    return is_among(folder, toolkit.library_folders) || is_among(folder, toolkit.stub_folders);
}

bool LinkEvidence::is_users_own(const Binary& file) const {
    const std::string folder = folder_of(file.path);
    const auto [entry, is_new] = m_is_system_folder.try_emplace(folder);
    if (is_new)
        entry->second = is_system_folder(folder) || is_in_toolkit(file.path);
    const std::string library = library_name_of(file.path);
    return !entry->second && (library.empty() || !family_of_library(library));
}

bool LinkEvidence::is_cross_build() const {
    // conda's compilers have a sysroot, and build for this machine all the same.
    return search.machine() != Machine::host() ||
           (!command.sysroot.empty() && !contains(command.sysroot, "conda"));
}

std::string LinkEvidence::spell(const Binary& library, Plan& plan) const {
    // New folders are searched after the user's and before the compiler's.
    const auto search_with = [&](const Words& added) {
        Words folders = call.library_folders;
        append(folders, added);
        append(folders, search.folders());
        return search.in(folders);
    };
    // nvcc passes the toolkit's folders by itself, and only on this machine may others be there by luck.
    const std::string folder = folder_of(library.path);
    const bool is_named = is_among(folder, call.dialect == Dialect::nvcc || !is_in_toolkit(library.path)
                                               ? search.folders()
                                               : call.library_folders);
    Words added = plan.library_folders;
    for (const Finding& earlier : state.repairs)
        append(added, earlier.plan.library_folders);
    const bool adds_folder = !is_named && !is_among(folder, added);
    if (adds_folder)
        added.push_back(folder);
    for (const std::string& name : {library_name_of(library.path), ":" + file_name(library.path)}) {
        const Binary* found = search_with(added).find(name, linkage_in(command.final_state));
        // A stub has the soname of the library that it stands for.
        if (found && (same_file(found->path, library.path) ||
                      (is_in_toolkit(found->path) && found->image && found->soname() == library.soname()))) {
            if (adds_folder)
                plan.library_folders.push_back(folder);
            return "-l" + name;
        }
    }
    return library.path;
}

std::string LinkEvidence::generated_file(std::string_view stem, std::string_view extension) const {
    for (int number = 1;; number++)
        if (std::string path = cat(call.scratch, "/", stem, number > 1 ? cat(number) : "", extension);
            !exists(path))
            return path;
}

} // namespace cudacc
