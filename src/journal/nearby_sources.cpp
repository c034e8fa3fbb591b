#include "journal/nearby_sources.h"

#include "command/command_line.h"
#include "source/definitions.h"
#include "source/project_tree.h"

#include <iterator>

namespace cudacc {
namespace {

constexpr size_t k_largest_candidate = 1 << 20;

bool is_compiled_source(const std::string& path) {
    return !is_one_of(kind_of_input(path), InputKind::linker_input, InputKind::assembly);
}

// files_near puts the compiled sources first. The rest may be thousands of objects, and a link may ask about
// each of those.
Strings sources_that_fit(const Strings& files, const std::function<bool(const std::string&)>& fits) {
    const auto end_of_sources = std::ranges::partition_point(files, is_compiled_source);
    Strings sources;
    std::copy_if(files.begin(), end_of_sources, std::back_inserter(sources), fits);
    return sources;
}

// A mangled name holds the identifier behind its length.
bool may_be_symbol_for(std::string_view symbol, const std::string& identifier) {
    return symbol == identifier || symbol.starts_with(fmt::format("_Z{}{}", identifier.size(), identifier));
}

struct Inclusion {
    std::string header;
    bool is_in_angles = false;
};

std::vector<Inclusion> inclusions_in(const SourceFile& file) {
    std::vector<Inclusion> inclusions;
    for (const Directive& directive : file.directives()) {
        if (directive.name != "include" || directive.arguments.empty() ||
            directive.arguments[0].text.size() <= 2)
            continue;
        const std::string_view quoted = directive.arguments[0].text;
        inclusions.push_back({std::string(quoted.substr(1, quoted.size() - 2)), quoted.starts_with('<')});
    }
    return inclusions;
}

} // namespace

std::optional<std::string> stem_given_to_nvcc(std::string_view recorded_name) {
    constexpr std::string_view ending = ".cudafe1.cpp";
    std::string name = file_name(recorded_name);
    if (!name.ends_with(ending))
        return std::nullopt;
    name.resize(name.size() - ending.size());
    if (name.starts_with("tmpxft_"))
        name.erase(0, name.find('_', name.find('-')) + 1);
    // With several architectures, the name has one of them too.
    return name.substr(0, name.rfind(".compute_"));
}

bool is_recorded_name_of(std::string_view recorded_name, const std::string& source) {
    return file_name(recorded_name) == file_name(source) ||
           stem_given_to_nvcc(recorded_name) == stem_of(source);
}

bool SourceWithHeaders::mentions(std::string_view identifier) const {
    if (identifiers.empty())
        for (const SourceFile* file : files)
            for (const Token& token : file->tokens)
                if (token.is_identifier())
                    identifiers.insert(token.text);
    return identifiers.contains(identifier);
}

const SourceFile* SourceWithHeaders::newer_than(const std::string& path, System& system) const {
    const int64_t built_at = system.modification_time(path);
    for (const SourceFile* file : files)
        if (system.modification_time(file->path) > built_at)
            return file;
    return nullptr;
}

const Strings& NearbySources::files_near(const Binary& built) const {
    const std::string folder = folder_of(built.path);
    if (!m_files_by_folder.contains(folder)) {
        Strings starts{"."};
        if (may_be_project_folder(folder, m_system))
            starts.insert(starts.begin(), folder);
        append(starts, m_folders);
        for (const std::string& above : {in_folder(folder, ".."), std::string("..")})
            if (may_be_project_folder(above, m_system))
                starts.push_back(above);
        Strings files = files_around(starts, m_system);
        std::stable_partition(files.begin(), files.end(), is_compiled_source);
        m_files_by_folder[folder] = std::move(files);
    }
    return m_files_by_folder.at(folder);
}

const SourceFile& NearbySources::read(const std::string& path) const {
    if (!m_texts.contains(path))
        m_texts.try_emplace(path, path, m_system.read_or_empty(path));
    return m_texts.at(path);
}

Strings NearbySources::named_by(const Binary& built) const {
    std::vector<std::string_view> names;
    if (built.image)
        names = source_names_in(built.contents.bytes);
    else if (built.object && !built.object->source_name().empty())
        names = {built.object->source_name()};
    // CMake calls the object of a.c a.c.o.
    const std::string stem = stem_of(built.member_name.empty() ? built.path : built.member_name);
    return sources_that_fit(files_near(built), [&](const std::string& path) {
        if (names.empty())
            return built.object && is_one_of(stem, stem_of(path), file_name(path));
        return std::ranges::any_of(names,
                                   [&](std::string_view name) { return is_recorded_name_of(name, path); });
    });
}

Strings NearbySources::defining(const Binary& built, std::string_view symbol) const {
    return sources_that_fit(files_near(built), [&](const std::string& path) {
        const auto [entry, is_new] = m_definitions.try_emplace(path);
        if (is_new) {
            const Contents text = m_system.read_or_empty(path);
            if (text.bytes.size() <= k_largest_candidate)
                entry->second = mapped(definitions_in(path, text), &SourceDefinition::name);
        }
        return std::ranges::any_of(entry->second,
                                   [&](const std::string& name) { return may_be_symbol_for(symbol, name); });
    });
}

Strings NearbySources::nearest_named_by(const Binary& built) const {
    const Strings all = named_by(built);
    const std::string place = m_system.real_path(folder_of(built.path));
    const auto nearness = [&](const std::string& path) {
        return common_folder(folder_of(path), place).size();
    };
    return filtered(all, [&](const std::string& path) {
        return std::ranges::none_of(all, [&](const std::string& other) {
            return file_name(other) == file_name(path) && nearness(other) > nearness(path);
        });
    });
}

// "" if the project has no such header.
std::string NearbySources::nearest_folder_with(const std::string& header, const std::string& source,
                                               const Binary& built) const {
    const std::string ending = "/" + header;
    std::string best;
    for (const std::string& path : files_near(built)) {
        if (!path.ends_with(ending))
            continue;
        const std::string folder = path.substr(0, path.size() - ending.size());
        if (best.empty() || common_folder(folder, source).size() > common_folder(best, source).size())
            best = folder;
    }
    return best;
}

const SourceWithHeaders& NearbySources::with_headers(const Binary& built, const std::string& source,
                                                     const std::optional<Strings>& include_folders) const {
    const auto [entry, is_new] = m_units.try_emplace({source, include_folders});
    SourceWithHeaders& unit = entry->second;
    if (!is_new)
        return unit;
    unit.files = {&read(m_system.real_path(source))};
    const auto find_folder = [&](const Inclusion& inclusion) -> std::string {
        for (const std::string& folder : include_folders.value_or(Strings{}))
            if (m_system.is_file(in_folder(folder, inclusion.header)))
                return folder;
        if (include_folders ||
            (inclusion.is_in_angles && m_system.is_file("/usr/include/" + inclusion.header)))
            return "";
        return nearest_folder_with(inclusion.header, unit.files[0]->path, built);
    };
    for (size_t next = 0; next < unit.files.size(); next++) {
        const SourceFile& includer = *unit.files[next];
        for (const Inclusion& inclusion : inclusions_in(includer)) {
            std::string folder = folder_of(includer.path);
            if (inclusion.is_in_angles || !m_system.is_file(in_folder(folder, inclusion.header))) {
                folder = find_folder(inclusion);
                if (folder.empty())
                    continue;
                add_once(unit.include_folders, folder);
            }
            add_once(unit.files, &read(m_system.real_path(in_folder(folder, inclusion.header))));
        }
    }
    return unit;
}

} // namespace cudacc
