#include "wrap/patch/check/project_copy.h"

#include "command/command_line.h"
#include "tables/builds.h"
#include "util/confinement.h"
#include "util/files.h"
#include "util/pattern.h"

#include <filesystem>
#include <sys/stat.h>
#include <utility>

namespace cudacc {
namespace {

namespace fs = std::filesystem;

constexpr size_t k_most_copied_files = 100'000;
constexpr size_t k_most_data_files = 200;
constexpr off_t k_largest_data_file = 64 << 10;
constexpr unsigned k_seconds_for_a_run = 60;

// A source, or a file that a build tool may read.
bool is_code(const std::string& path) {
    static const Regex name("^(GNU)?[Mm]ake|^CMake|^meson|^coredata|\\.(mk|mak|make|cmake|in|inc|sh|py|d)$");
    return kind_of_input(path) != InputKind::linker_input || name.search(file_name(path));
}

// A repository or an environment. It is linked, and never copied.
bool is_store(const std::string& folder) {
    return is_one_of(file_name(folder), ".git", ".hg", ".svn", "node_modules") ||
           exists(folder + "/pyvenv.cfg") || exists(folder + "/conda-meta");
}

// The folder's name stands there whole, and not at the end of another path.
bool names_folder(std::string_view text, size_t at, size_t length) {
    const auto is_in_name = [](char c) { return is_name_character(c) || is_one_of(c, '.', '-', '/'); };
    const std::string_view before = text.substr(0, at);
    const std::string_view after = text.substr(at + length);
    return (before.empty() || !is_in_name(before.back()) || before.ends_with("-I") ||
            before.ends_with("-L")) &&
           (after.empty() || !is_in_name(after[0]) || after[0] == '/');
}

} // namespace

ProjectCopy::ProjectCopy(const Project& project, const Strings& folders, Products products)
    : m_project(project), m_products(products), m_prefix(real_path(m_scratch.path()) + "/tree") {
    m_tops[project.root()] = project.root();
    for (const std::string& folder : folders)
        m_tops[folder] = real_path(folder);
    for (const auto& [name, top] : m_tops) {
        if (!m_entries.contains(top) || m_entries.at(top).kind == Entry::link)
            list(top);
        for (std::string above = folder_of(top); above != "/"; above = folder_of(above))
            m_entries[above] = {Entry::folder};
    }
    if (can_confine())
        link_neighbours();
    make_private_folder(m_prefix);
    make_private_folder(m_scratch.file("tmp"));
    for (const auto& [path, entry] : m_entries)
        create(path, entry);
}

// What lies beside the project, for a path such as ../common.mk.
void ProjectCopy::link_neighbours() {
    constexpr int levels = 3;
    std::string above = m_project.root();
    for (int level = 0; level < levels; level++) {
        above = folder_of(above);
        const Strings names = list_folder(above);
        if (names.size() > k_most_data_files)
            continue;
        for (const std::string& name : names)
            m_entries.try_emplace(in_folder(above, name), Entry{Entry::link, in_folder(above, name)});
    }
}

// Returns whether the folder holds anything that a build tool may look for.
bool ProjectCopy::list(const std::string& folder) {
    const size_t known = m_entries.size();
    bool holds_sources = is_in(folder, m_tops, [](const auto& top) { return top.second; });
    std::error_code error;
    for (const fs::directory_entry& found : fs::directory_iterator(folder, error)) {
        const std::string& path = found.path().native();
        if (found.is_symlink(error)) {
            m_entries[path] = {Entry::link, in_copy(fs::read_symlink(path, error))};
        } else if (found.is_regular_file(error) && (m_products == Products::kept || path.ends_with(".d") ||
                                                    m_project.is_older_than_build(path))) {
            m_entries[path] = {Entry::file};
            holds_sources = holds_sources || is_code(path);
        } else if (found.is_directory(error) && is_store(path) && can_confine()) {
            m_entries[path] = {Entry::link, path};
        } else if (found.is_directory(error) && !is_store(path) && path != folder_of(m_prefix)) {
            holds_sources |= list(path);
        }
    }
    const size_t count = m_entries.size() - known;
    if (!holds_sources && count > k_most_data_files) {
        // '0' follows the slash.
        m_entries.erase(m_entries.lower_bound(folder + "/"), m_entries.lower_bound(folder + "0"));
        if (can_confine())
            m_entries[folder] = {Entry::link, folder};
    } else if (count > 0 || m_products == Products::kept || m_project.is_older_than_build(folder)) {
        m_entries[folder] = {Entry::folder};
    }
    if (m_entries.size() > k_most_copied_files)
        throw Unanswered(
            fmt::format("the working folder has more than {} files to copy", k_most_copied_files));
    return holds_sources;
}

void ProjectCopy::create(const std::string& path, const Entry& entry) const {
    const std::string copy = m_prefix + path;
    std::error_code error;
    struct stat original {};
    if (entry.kind == Entry::folder) {
        fs::create_directory(copy, error);
    } else if (entry.kind == Entry::link) {
        fs::create_symlink(entry.link_target, copy, error);
    } else if (stat(path.c_str(), &original) != 0) {
        return;
    } else if (original.st_size <= k_largest_data_file || is_code(path) || matches("*.@(h|hpp|cuh)", path)) {
        write(path, read_file(path).value_or(""));
    } else if ((original.st_mode & S_IXUSR) && can_confine()) {
        fs::create_symlink(path, copy, error);
        m_times[path] = modification_time(copy);
    } else {
        write(path, "");
        fs::resize_file(copy, static_cast<uintmax_t>(original.st_size), error);
        fs::last_write_time(copy, fs::last_write_time(path, error), error);
        m_times[path] = modification_time(copy);
    }
}

// With the original's time, so that nothing seems out of date.
void ProjectCopy::write(const std::string& path, const std::string& text) const {
    const std::string copy = m_prefix + path;
    if (!m_entries.contains(folder_of(path)) || m_entries.at(folder_of(path)).kind != Entry::folder)
        throw Unanswered(m_project.name_of(path) + " is outside the copy of the project");
    std::error_code error;
    fs::remove(copy, error);
    const bool is_binary = text.find('\0') != std::string::npos;
    write_file(copy, is_binary ? text : in_copy(text));
    if (exists(path)) {
        fs::permissions(copy, fs::status(path, error).permissions() | fs::perms::owner_write, error);
        fs::last_write_time(copy, fs::last_write_time(path, error), error);
    }
    m_times[path] = modification_time(copy);
}

// What is new, has been written to, or is gone.
Strings ProjectCopy::changed_paths() const {
    Strings paths;
    for (const auto& [path, entry] : m_entries) {
        const std::string copy = m_prefix + path;
        if (entry.kind == Entry::file && m_times[path] != modification_time(copy))
            paths.push_back(path);
        if (entry.kind != Entry::folder)
            continue;
        // A link in its place could lead out of the copy.
        if (!is_folder(copy) || real_path(copy) != copy) {
            paths.push_back(path);
            continue;
        }
        for (const std::string& name : list_folder(copy))
            if (!m_entries.contains(in_folder(path, name)))
                paths.push_back(in_folder(path, name));
    }
    return paths;
}

void ProjectCopy::reset(const FileTexts& texts) {
    append(m_edited, changed_paths());
    std::ranges::sort(m_edited);
    for (const std::string& path : std::exchange(m_edited, {})) {
        std::error_code error;
        fs::remove_all(m_prefix + path, error);
        if (m_entries.contains(path))
            create(path, m_entries.at(path));
    }
    for (const auto& [name, text] : texts) {
        // write() throws for a path that leads through a link, which the next reset must never remove.
        write(real_path(name), text);
        m_edited.push_back(real_path(name));
    }
}

FileTexts ProjectCopy::written_files() const {
    FileTexts texts;
    for (const std::string& path : changed_paths()) {
        Strings files{m_prefix + path};
        if (is_folder(files[0]))
            files = files_below(files[0]);
        for (const std::string& file : files)
            if (!matches_any(build_tables().tool_records, file))
                texts[in_project(file)] =
                    m_project.system.read_or_empty(file).bytes.substr(0, k_largest_build_file);
    }
    return texts;
}

Captured ProjectCopy::run(Process process) const {
    for (std::string& word : process.command)
        word = in_copy(word);
    process.environment.insert({"PWD", process.folder});
    for (auto& [name, value] : process.environment)
        if (value)
            value = in_copy(*value);
    process.environment["TMPDIR"] = m_scratch.file("tmp");
    process.environment["CCACHE_DISABLE"] = "1";
    // TMPDIR may lie in the project's repository.
    process.environment["GIT_CEILING_DIRECTORIES"] = m_prefix;
    process.environment["GIT_OPTIONAL_LOCKS"] = "0";
    process.environment["LANGUAGE"] = "C";
    process.folder = m_prefix + real_path(process.folder);
    const std::optional<Captured> run = run_confined(process, m_scratch.path(), k_seconds_for_a_run);
    if (!run)
        throw Unanswered(
            fmt::format("{} gave no answer within {} s", file_name(process.command[0]), k_seconds_for_a_run));
    return {run->status, in_project(run->out), in_project(run->err)};
}

std::string ProjectCopy::in_copy(std::string text) const {
    for (const auto& [name, top] : m_tops) {
        for (size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
            if (names_folder(text, at, name.size())) {
                text.replace(at, name.size(), m_prefix + top);
                at += m_prefix.size();
            }
        }
    }
    return text;
}

std::string ProjectCopy::in_project(const std::string& text) const {
    std::string real;
    size_t from = 0;
    for (size_t at = text.find(m_prefix); at != std::string::npos; at = text.find(m_prefix, from)) {
        real.append(text, from, at - from);
        from = at + m_prefix.size();
    }
    return real.append(text, from);
}

std::string ProjectCopy::text_of(const std::string& path) const {
    return in_project(read_file(m_prefix + real_path(path)).value_or(""));
}

void write_script(const std::string& path, std::string_view text) {
    write_file(path, text);
    chmod(path.c_str(), S_IRWXU);
}

} // namespace cudacc
