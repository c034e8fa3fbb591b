#include "repair/headers/changed_copies.h"

#include "source/project_tree.h"
#include "tables/cub_headers.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// From here on, config/cub_headers.toml has only the releases, and not the commits between them.
constexpr int k_first_version_of_cccl = 200200;

// The headers that no release had. Nothing if they are half or more of a copy from before CCCL: the table
// then lacks its version.
std::optional<Strings> headers_unlike_releases(const LibraryCopy& copy, System& system) {
    const auto is_header = [](const std::string& name) { return matches("*.@(cuh|h|hpp|inl)", name); };
    const Strings headers = walk_project({copy.folder}, is_header, {}, system);
    const Strings unknown = filtered(headers, [&](const std::string& path) {
        const Contents text = system.read_or_empty(path);
        std::string code;
        for (const Token& token : tokenize(text.bytes))
            code += token.text;
        return !is_code_of_old_cub(code);
    });
    if (copy.version < k_first_version_of_cccl && unknown.size() * 2 >= headers.size())
        return std::nullopt;
    return unknown;
}

// The lines of its answer about the copy. None outside a checkout, or without git.
Strings ask_git_about(const LibraryCopy& copy, const Strings& question, System& system) {
    Strings command{"git", "--no-optional-locks", "-C", copy.folder};
    append(command, question);
    append(command, {"--", "."});
    return split(system.capture({command}).out, "\n");
}

// An import adds many files, and an upgrade changes the version or many files.
bool is_import_or_upgrade(const Strings& changes) {
    constexpr size_t most_patched_files = 10;
    const auto sets_version = [](const std::string& change) { return matches("*/version.@(h|cuh)", change); };
    return changes.size() > most_patched_files || std::ranges::any_of(changes, sets_version);
}

std::optional<std::string> file_patched_since_import(const LibraryCopy& copy, System& system) {
    const std::string end_of_commit = "commit";
    Strings lines = ask_git_about(copy, {"log", "-100", "--format=tformat:commit", "--name-status"}, system);
    lines.push_back(end_of_commit);
    Strings changes;
    for (const std::string& line : lines) {
        if (line != end_of_commit) {
            changes.push_back(line);
            continue;
        }
        if (is_import_or_upgrade(changes))
            break;
        for (const std::string& change : changes)
            if (change.starts_with("M\t"))
                return change.substr(2);
        changes.clear();
    }
    return std::nullopt;
}

// In a clone of the library itself, the last commit is mostly its authors', and a remote branch has it.
bool is_published_commit(const LibraryCopy& copy, const std::string& clone, const std::string& repository,
                         System& system) {
    if (!system.exists(in_folder(clone, ".git")))
        return false;
    const Captured origin = system.capture({{"git", "-C", copy.folder, "config", "remote.origin.url"}});
    return matches(fmt::format("*[:/]{}?(.git)?(/)", repository), lower_case(trim(origin.out))) &&
           ask_git_about(copy, {"log", "-1", "--oneline", "HEAD", "--not", "--remotes", "--tags"}, system)
               .empty();
}

// It may stand between two releases.
bool is_untouched_clone_of_cccl(const LibraryCopy& copy, System& system) {
    return is_published_commit(copy, folder_of(folder_of(copy.folder)), "nvidia/cccl", system) &&
           ask_git_about(copy, {"status", "--porcelain"}, system).empty();
}

} // namespace

std::optional<std::string> sign_of_fork(const std::string& library, const std::string& folder,
                                        System& system) {
    const Regex entry(fmt::format("^[ \t]*url[ \t]*=.*[@/].*[:/]([^/:]+)/{}(\\.git)?/?[ \t]*$", library));
    for (std::string above = system.real_path(folder); above != folder_of(above); above = folder_of(above)) {
        const Contents modules = system.read_or_empty(in_folder(above, ".gitmodules"));
        for (const std::string& line : split(modules.bytes, "\r\n")) {
            const std::optional<Strings> groups = entry.search(line);
            const bool is_remote = contains(line, "://") || contains(line, "@");
            if (groups && is_remote && !is_one_of(lower_case((*groups)[1]), "nvlabs", "nvidia", "thrust"))
                return fmt::format("the submodule is a fork, {}/{}", (*groups)[1], library);
        }
    }
    return std::nullopt;
}

std::optional<std::string> sign_of_change(const LibraryCopy& copy, System& system) {
    if (const std::optional<Strings> unknown = headers_unlike_releases(copy, system)) {
        if (unknown->empty() || is_untouched_clone_of_cccl(copy, system))
            return std::nullopt;
        return fmt::format("no release of the library had the code of {}",
                           system.relative_path((*unknown)[0], "."));
    }

    const Strings uncommitted = ask_git_about(copy, {"status", "--porcelain", "-uno"}, system);
    // Each line starts with the state in the index and that in the working tree.
    const std::string* modified =
        find_first(uncommitted, [](const std::string& line) { return matches("@(M?|?M) *", line); });
    if (modified)
        return fmt::format("{} has changes that are not committed", modified->substr(3));
    const std::optional<std::string> patched = file_patched_since_import(copy, system);
    if (patched && !is_published_commit(copy, folder_of(copy.folder), copy.library, system))
        return fmt::format("a commit has changed {} since the copy was made", *patched);
    return sign_of_fork(copy.library, copy.folder, system);
}

} // namespace cudacc
