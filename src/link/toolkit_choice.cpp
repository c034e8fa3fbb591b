#include "link/toolkit_choice.h"

namespace cudacc {
namespace {

// In the order in which the compiler searches them. The journal keeps no variable's value, so those are
// today's.
Strings header_folders_of(const Compilation& compilation, System& system) {
    constexpr std::string_view system_folder = "-isystem";
    constexpr std::string_view cuda_path = "--cuda-path=";
    const CommandLine command = compilation.command();
    Strings folders = command.values(Option::include_folder);
    append(folders, split(system.variable("CPATH"), ":"));
    for (const Argument& argument : command.arguments) {
        const std::string typed = join(argument.words, "");
        if (typed.starts_with(system_folder))
            folders.push_back(typed.substr(system_folder.size()));
        if (typed.starts_with(cuda_path))
            folders.push_back(typed.substr(cuda_path.size()) + "/include");
    }
    const char* variable_name = compilation.kind() == InputKind::c ? "C_INCLUDE_PATH" : "CPLUS_INCLUDE_PATH";
    append(folders, split(system.variable(variable_name), ":"));
    return mapped(folders, [&](const std::string& folder) { return in_folder(compilation.folder, folder); });
}

// Objects share their compilers and folders, so each is looked at once.
class ToolkitsOfObjects {
public:
    explicit ToolkitsOfObjects(const LinkModel& link) : m_link(link) {}

    // As the object's command names it today. Null if it names none.
    const Toolkit* named_for(const Binary& object) {
        const Origin* origin = m_link.origins.of(object);
        if (origin && origin->compilation.dialect == Dialect::nvcc) {
            const std::string& nvcc = origin->compilation.compiler;
            if (!m_link.system().is_file(nvcc))
                return nullptr;
            return toolkit_at(nvcc, [](const std::string& path) { return Toolkit::around(path); });
        }
        // An include folder says nothing of an object that makes no use of CUDA.
        if (!uses_toolkit(object))
            return nullptr;
        Strings folders = m_link.call.include_folders;
        if (origin)
            folders = header_folders_of(origin->compilation, m_link.system());
        for (const std::string& folder : folders)
            if (const Toolkit* toolkit = toolkit_at(folder, Toolkit::with_headers))
                return toolkit;
        return nullptr;
    }

    // The release in the object's device code comes first, since /usr/local/cuda may lead to another toolkit
    // by now.
    CudaVersion release_of(const Binary& object) {
        const std::vector<CudaVersion> makers = object.makers();
        if (!makers.empty())
            return makers.back();
        if (const Toolkit* named = named_for(object))
            return named->release;
        return {};
    }

private:
    // The driver's interface is the same for every toolkit.
    static bool uses_toolkit(const Binary& object) {
        return std::ranges::any_of(object.object->symbols(), [](const Symbol& symbol) {
            if (symbol.defined)
                return false;
            const std::vector<const Family*> families = families_for_symbol(symbol.name);
            return !families.empty() && families[0]->is_tied_to_release();
        });
    }

    const Toolkit* toolkit_at(const std::string& path, Toolkit (*find)(const std::string&)) {
        const auto [entry, is_new] = m_toolkits.try_emplace(path);
        if (is_new)
            entry->second = find(path);
        return entry->second.release ? &entry->second : nullptr;
    }

    const LinkModel& m_link;
    std::map<std::string, Toolkit> m_toolkits;
};

// Nothing if it is the link's own.
std::optional<Toolkit> toolkit_for(const CompiledWith& made, const LinkModel& link) {
    const Toolkit& usual = link.toolkit;
    std::vector<Toolkit> named;
    for (const std::string& folder : link.call.library_folders)
        if (!is_system_folder(folder, link.system()) || runtime_version_in(folder) != 0)
            named.push_back(Toolkit::with_headers(folder + "/../include"));
    ToolkitsOfObjects toolkits(link);
    if (const Toolkit* maker = toolkits.named_for(*made.object))
        named.push_back(*maker);
    for (const Toolkit& toolkit : named) {
        if (toolkit.release.generation != made.release.generation || !toolkit.is_installed())
            continue;
        if (link.system().same_file(toolkit.include_folder, usual.include_folder))
            return std::nullopt;
        return toolkit;
    }
    // A toolkit whose release is unknown gets the benefit of the doubt.
    const bool usual_serves = !usual.release || (usual.release.generation == made.release.generation &&
                                                 usual.release >= made.release);
    if (usual.is_installed() && usual_serves)
        return std::nullopt;
    return Toolkit::for_release(made.release);
}

} // namespace

std::vector<CompiledWith> releases_in(const LinkModel& link) {
    ToolkitsOfObjects toolkits(link);
    std::map<int, CompiledWith> by_generation;
    for (const Binary* object : link.own_objects()) {
        const CudaVersion release = toolkits.release_of(*object);
        if (!release)
            continue;
        CompiledWith& newest = by_generation[release.generation];
        if (release > newest.release)
            newest = {object, release};
    }
    return mapped(by_generation, [](const auto& entry) { return entry.second; });
}

std::optional<Toolkit> toolkit_of_objects(const LinkModel& link) {
    const std::vector<CompiledWith> releases = releases_in(link);
    if (releases.empty())
        return std::nullopt;
    std::optional<Toolkit> toolkit = Toolkit{};
    if (releases.size() == 1)
        toolkit = toolkit_for(releases[0], link);
    // The driver's names are the same in every toolkit.
    if (toolkit && toolkit->stub_folders.empty())
        toolkit->stub_folders = link.toolkit.stub_folders;
    return toolkit;
}

} // namespace cudacc
