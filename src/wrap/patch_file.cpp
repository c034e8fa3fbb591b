#include "wrap/patch_file.h"

#include "finding/diff.h"
#include "report/report.h"
#include "settings/installation.h"
#include "util/console.h"
#include "util/files.h"
#include "util/quoting.h"
#include "util/scratch.h"

#include <map>
#include <sys/stat.h>
#include <unistd.h>

namespace cudacc {
namespace {

constexpr std::string_view k_first_line = "# Build without repairs";

Strings preamble_of(const WrappedBuild& build) {
    Strings lines{"It covers what one build compiled. Apply it with patch -p1, or git apply.", ""};
    Strings lacking;
    for (const RepairEntry& entry : build.entries()) {
        const Placement& placement = *entry.first;
        Strings& section = placement.obstacle ? lacking : lines;
        section.push_back("- " + build.title_of(entry));
        if (placement.obstacle) {
            lacking.push_back("  " + *placement.obstacle);
            for (const std::string& line : build.instructions_for(placement, true))
                lacking.push_back("  " + line);
        }
        if (entry.why_unchecked)
            section.push_back("  This edit is not checked: " + *entry.why_unchecked + ".");
        for (const std::string& assumption : entry.assumptions)
            section.push_back("  This assumes that " + assumption + ".");
    }
    if (!lacking.empty())
        append(lines, {"", "This patch is partial. These repairs are not in it:"});
    append(lines, lacking);
    Strings remarks = build.gaps();
    for (const Finding& finding : build.remarks())
        add_once(remarks, finding.headline);
    if (build.result == Result::failed)
        remarks.emplace_back("the build failed, so it may need more repairs");
    for (const std::string& remark : shortened(remarks, 20))
        append(lines, {"", "Note: " + remark});
    return lines;
}

// The patch is read on other machines.
std::string without_local_paths(std::string text, const Project& project) {
    const std::pair<std::string, const char*> names[] = {
        {in_folder(own_prefix(), "lib/cudacc"), "$PREFIX/lib/cudacc/"},
        {data_folder(), "$XDG_DATA_HOME/cudacc/"},
        {project.root(), ""}};
    for (const auto& [folder, name] : names)
        if (folder.size() > 1)
            text = replace_all(text, fmt::format("{}/", folder), name);
    return text;
}

// The words that a patch adds or removes at each place: the file, the line in its old text, and the sign.
using PatchChanges = std::map<std::tuple<std::string, int64_t, char>, Strings>;

PatchChanges changes_in(std::string_view patch) {
    constexpr std::string_view hunk = "@@ -";
    PatchChanges changes;
    std::string file;
    int64_t old_line = 0;
    for (const std::string& line : split(patch, "\n")) {
        if (line.starts_with("+++ "))
            file = line;
        if (line.starts_with(hunk))
            old_line = leading_number(line.substr(hunk.size()));
        if (file.empty() || line.starts_with("+++ ") || line.starts_with("--- "))
            continue;
        const char sign = line[0];
        if (is_one_of(sign, '+', '-'))
            append(changes[{file, old_line, sign}], split(line.substr(1), " \t\r()[]\",;"));
        if (is_one_of(sign, ' ', '-'))
            old_line++;
    }
    return changes;
}

bool has_words_in_order(const Strings& words, const Strings& wanted) {
    size_t found = 0;
    for (const std::string& word : words)
        if (found < wanted.size() && word == wanted[found])
            found++;
    return found == wanted.size();
}

// A signal or a full disk must not leave half of the new patch in place of the old one.
void write_whole(const std::string& path, const std::string& text) {
    const std::string target = link_target(path);
    if (!is_file(target) || path.starts_with("/dev/") || access(folder_of(target).c_str(), W_OK) != 0)
        return write_file(path, text);
    const Scratch draft(folder_of(target));
    write_file(draft.file("patch"), text);
    struct stat old {};
    if (stat(target.c_str(), &old) == 0)
        chmod(draft.file("patch").c_str(), old.st_mode & ALLPERMS);
    move_file(draft.file("patch"), target);
}

// Empty if there is no edit, since `patch` rejects a preamble alone.
std::string patch_text(const WrappedBuild& build) {
    // The project's own files come first, as they are what a reviewer must read.
    std::map<std::pair<bool, std::string>, Edits> by_file;
    for (const Placement& placement : build.placements) {
        if (placement.obstacle)
            continue;
        for (const Edit& edit : placement.edits)
            by_file[{edit.creates_file, edit.file}].push_back(edit);
    }
    std::string diff;
    for (const auto& [key, edits] : by_file) {
        const auto& [is_new, path] = key;
        std::optional<std::string_view> old_text;
        if (!is_new)
            old_text = build.project.text_of(path);
        diff +=
            unified_diff(build.project.name_of(path), old_text, splices_for(old_text.value_or(""), edits));
    }
    if (diff.empty())
        return diff;
    const std::string preamble = without_local_paths(with_prefix("# ", preamble_of(build)), build.project);
    return fmt::format("{}\n#\n{}\n{}", k_first_line, replace_all(preamble, "# \n", "#\n"), diff);
}

} // namespace

bool has_other_changes(std::string_view old_patch, std::string_view new_patch) {
    const PatchChanges changes = changes_in(new_patch);
    for (const auto& [place, old_words] : changes_in(old_patch)) {
        const auto same_place = changes.find(place);
        if (same_place == changes.end() || !has_words_in_order(same_place->second, old_words))
            return true;
    }
    return false;
}

void require_place_for_patch(const std::string& path) {
    if (path.empty() || is_folder(path))
        throw Error("--patch needs the name of a file");
    const std::string written = exists(path) ? path : folder_of(path);
    if (access(written.c_str(), W_OK) != 0)
        throw Error(system_failure("write", path));
    if (!is_file(path))
        return;
    const Contents old = System::real().read_or_empty(path);
    if (!old.bytes.empty() && !old.bytes.starts_with(k_first_line) && !path.ends_with(".diff") &&
        !path.ends_with(".patch"))
        throw Error(fmt::format("{} exists and is no patch: name another file with --patch", path));
}

void write_patch(const std::string& wanted, const WrappedBuild& build) {
    const std::string text = patch_text(build);
    std::string path = wanted;
    for (int number = 1; has_other_changes(read_file(path).value_or(""), text); number++)
        path = fmt::format("{}.{}", wanted, number);
    if (path != wanted)
        say(fmt::format("left {} as it is: it has edits that this build did not make", wanted));
    if (path != wanted && text.empty())
        return;
    write_whole(path, text);
    const std::vector<RepairEntry> entries = build.entries();
    const auto lacking = std::ranges::count_if(
        entries, [](const RepairEntry& entry) { return entry.first->obstacle.has_value(); });
    const std::string shortfall = fmt::format("{} lacks {} of {} repairs", path, lacking, entries.size());
    const auto unchecked = std::ranges::count_if(
        entries, [](const RepairEntry& entry) { return entry.why_unchecked.has_value(); });
    if (lacking && text.empty())
        say(fmt::format("the patch is partial: {}, and is empty", shortfall));
    else if (lacking)
        say("the patch is partial: " + shortfall);
    else if (text.empty())
        say(fmt::format("nothing was repaired, so {} is empty", path));
    else if (!build.stale_objects().empty())
        say(fmt::format("the patch may be partial: {} has only the repairs of what this build compiled",
                        path));
    else if (unchecked)
        say(fmt::format("the patch is not checked: no build tool has confirmed {} of {} repairs in {}; try "
                        "it with: patch -p1 < {}",
                        unchecked, entries.size(), path, shell_word(path)));
    else if (build.result == Result::failed)
        say("wrote the patch for what was repaired before the build failed; apply it with: patch -p1 < " +
            shell_word(path));
    else
        say("wrote the patch; apply it with: patch -p1 < " + shell_word(path));
}

} // namespace cudacc
