#include "wrap/patch/project.h"

#include "tables/builds.h"
#include "util/files.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// A build folder or an environment, unless it also has sources to configure.
bool holds_only_products(const std::string& folder) {
    const auto is_there = [&](const std::string& mark) { return exists(in_folder(folder, mark)); };
    return std::ranges::any_of(build_tables().build_folder_marks, is_there) &&
           !exists(folder + "/CMakeLists.txt");
}

bool is_note_of_generator(const std::string& line) {
    static const Strings comments{"#*", "/[*]*", "//*", "[*]*"};
    return matches_any(comments, trim(line)) && matches_any(build_tables().generator_notes, line);
}

bool says_it_is_generated(std::string_view text) {
    constexpr size_t head = 600;
    return std::ranges::any_of(split(lower_case(text.substr(0, head)), "\n"), is_note_of_generator);
}

} // namespace

Project::Project(System& files, const std::string& root, int64_t started)
    : system(files), m_root(real_path(root)), m_started(started) {}

bool Project::holds(const std::string& path) const {
    return !(name_of(path) + "/").starts_with("../");
}

std::string Project::name_of(const std::string& path) const {
    const auto [entry, is_new] = m_names.try_emplace(path);
    if (is_new)
        entry->second = relative_path(path, m_root);
    return entry->second;
}

std::string Project::place_of(const std::string& path, size_t offset) const {
    return fmt::format("{}:{}", name_of(path), 1 + std::ranges::count(text_of(path).substr(0, offset), '\n'));
}

std::string_view Project::text_of(const std::string& path) const {
    const auto [entry, is_new] = m_texts.try_emplace(name_of(path));
    if (is_new)
        entry->second = Contents::owning(std::string(system.read_or_empty(path).bytes));
    return entry->second.bytes;
}

bool Project::is_older_than_build(const std::string& path) const {
    return is_unchanged_since(path, m_started);
}

bool Project::is_generated(const std::string& path) const {
    const auto [entry, is_new] = m_is_generated.try_emplace(name_of(path));
    if (!is_new)
        return entry->second;
    entry->second = (exists(path) && !is_older_than_build(path)) || exists(path + ".in") ||
                    says_it_is_generated(text_of(path));
    for (std::string folder = folder_of(real_path(path)); folder != "/" && holds(folder);
         folder = folder_of(folder)) {
        // The root may be an environment too, and still hold the sources.
        if (folder != m_root || exists(folder + "/CMakeCache.txt"))
            entry->second |= holds_only_products(folder);
    }
    return entry->second;
}

void Project::mark_as_generated(const std::string& path) {
    m_is_generated[name_of(path)] = true;
}

void Project::require_editable(const std::string& path) const {
    if (!holds(path))
        throw Unplaced(name_of(path) + " is outside the working folder");
    if (is_generated(path))
        throw Unplaced(name_of(path) + " is generated");
}

} // namespace cudacc
